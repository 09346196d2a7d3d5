import { formatNumber, plural } from "../../../stats/format.js";
import { type Attempt, formatPlace, type Query } from "../search/attempt.js";

/** As many decimals as scenario files give, without trailing zeros. */
export const formatLength = (length: number): string => String(Number(length.toFixed(5)));

export function describeQuery({ start, goal, map }: Query & { map: string }): string {
  return `${formatPlace(start)} to ${formatPlace(goal)} on ${map}`;
}

export function describeAttempt({ length, expanded, outOfBudget, illegal }: Attempt): string {
  if (illegal) return "an illegal path";
  const path = Number.isNaN(length) ? "no path" : `a path of length ${formatNumber(length)}`;
  if (Number.isNaN(expanded)) return path;
  const work = plural(expanded, "expansion");
  return outOfBudget ? `out of budget after ${work}, with ${path}` : `${path} in ${work}`;
}

// What the terminal and the report show of agents that met each other.

import type { Estimates, Table } from "../core/view/sections.js";
import { beats } from "../stats/decisions.js";
import { formatNumber, formatPercent } from "../stats/format.js";
import type { Interval, League, Rating, Summary } from "../stats/types.js";
import { POINTS } from "./meeting.js";
import { formatElo, formatEloInterval } from "./verdict.js";

/** Whether the agents have Elo ratings. */
export const isRated = ({ ratings }: Partial<League>): boolean =>
  typeof ratings?.[0].elo === "number";

export function crossTableNote(league: League): string {
  return isRated(league)
    ? "The numbered columns give each agent's share of the points against the agent of that number."
    : "The numbered columns give each agent's mean score in its games with the agent of that number.";
}

export function crossTable(league: League): Table {
  const { ratings } = league;
  const rated = isRated(league);
  const cell = (value: number | null): string =>
    rated && value !== null ? formatPercent(value) : formatNumber(value);
  return {
    kind: "table",
    head: [
      "agent",
      ...(rated ? ["Elo", "95% interval"] : []),
      ...ratings.map((_, i) => `${i + 1}`),
    ],
    rows: ratings.map(({ agent, elo, low, high }, i) => [
      `${i + 1}. ${agent}`,
      ...(rated ? [formatElo(elo!), formatEloInterval(low, high)] : []),
      ...league.crossTable[i].map(cell),
    ]),
  };
}

/** An open end is drawn to the edge of the other intervals. `ratings` includes the highest. */
export function ratingsChart(
  { best, comparisons }: Pick<Summary, "best" | "comparisons">,
  ratings: Rating[],
  title = "Elo ratings",
): Estimates {
  const ends = ratings.flatMap(({ elo, low, high }) => [elo!, low ?? elo!, high ?? elo!]);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const [floor, ceiling] = [least - (most - least) / 5, most + (most - least) / 5];
  const top = ratings.reduce((a, b) => (b.elo! > a.elo! ? b : a)).agent;
  const won = comparisons.filter((each) => each.measure === POINTS.column && beats(each, top));
  // While the verdict names no best agent, the plot must not single one out.
  const contends = (agent: string): boolean =>
    best ? agent === best : !won.some(({ trailer }) => trailer === agent);
  const rows = ratings.map(({ agent, elo, low, high }) => ({
    label: agent,
    value: elo!,
    interval: low === null && high === null ? null : ([low ?? floor, high ?? ceiling] as Interval),
    highlighted: contends(agent),
  }));
  return { kind: "estimates", title, axis: "Elo, about a mean of 0", rows };
}

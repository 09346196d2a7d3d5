// Reads the result of a game from what a referee printed. Other lines, such as Java's warnings
// before it and a CodinGame referee's parameters after it, are passed over.

import { quote } from "../../core/errors.js";
import { Fault } from "../../core/thrown.js";
import { isRecord, parseValue } from "../../core/values.js";

/** Each list has a number for each seat. It has scores, ranks or both. */
export interface Result {
  scores?: number[];
  /** The lowest is the best. */
  ranks?: number[];
  errors?: number[];
}

const SHOWN_CHARACTERS = 200;

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function resultIn(value: unknown): Record<string, unknown> | undefined {
  if (Array.isArray(value)) return value.every(Number.isFinite) ? { scores: value } : undefined;
  if (!isRecord(value)) return undefined;
  const { score, scores = score === undefined ? undefined : [score], ranks, errors } = value;
  return (scores ?? ranks) ? { scores, ranks, errors } : undefined;
}

/** Each is a line of JSON, or JSON that runs from the start of a line to the end. */
function jsonResults(lines: string[]): Record<string, unknown>[] {
  const from = lines.findIndex((line) => /^[[{]\s*$/.test(line));
  const whole = from >= 0 && resultIn(parsedJson(lines.slice(from).join("\n")));
  if (whole) return [whole];
  const candidates = lines.filter((line) => /^\s*[[{]/.test(line));
  return candidates.map((line) => resultIn(parsedJson(line))).filter((each) => each !== undefined);
}

/** Those on the lines that hold nothing else. A solo contest may write `Score = 123`. */
function plainNumbers(lines: string[]): number[] {
  const label = /^\s*score\s*[=:]/i;
  // Beside such a line, bare numbers are the solution.
  const labelled = lines.filter((line) => label.test(line));
  return (labelled.length > 0 ? labelled : lines).flatMap((line) => {
    const words = line.replace(label, "").trim().split(/,?\s+/).map(parseValue);
    return words.every((word) => typeof word === "number") ? words : [];
  });
}

/** Throws a `Fault`, unless the output holds exactly one result. */
export function readResult(output: string, seats: number): Result {
  function refuse(problem: string): never {
    const end = JSON.stringify(output.trim().slice(-SHOWN_CHARACTERS));
    throw new Fault(output.trim() ? `${problem}; its output ends ${end}` : "printed no result");
  }
  function listOf(name: string, given: unknown): number[] | undefined {
    if (given === undefined) return undefined;
    // CodinGame's logs have an object by seat.
    const bySeat = isRecord(given) && Object.keys(given).every((key, i) => key === `${i}`);
    const list = bySeat ? Object.values(given) : given;
    const isValue = (value: unknown): boolean =>
      Number.isFinite(value) || (name === "errors" && typeof value === "boolean");
    if (Array.isArray(list) && list.length === seats && list.every(isValue))
      return list.map(Number);
    refuse(
      `printed the ${name} ${quote(given)}, not ${seats === 1 ? "one number" : `${seats} numbers`}`,
    );
  }

  const lines = output.replace(/^\uFEFF/, "").split(/\r?\n/);
  const [json, ...others] = jsonResults(lines);
  if (others.length > 0) refuse("printed more than one result");
  const numbers = json ? [] : plainNumbers(lines);
  if (!json && numbers.length === 0) refuse("printed no scores");
  const { scores, ranks, errors } = json ?? { scores: numbers };
  if (seats === 1 && !scores) refuse("printed a rank, and a contest of one seat needs a score");
  return {
    scores: listOf("scores", scores),
    ranks: listOf("ranks", ranks),
    errors: listOf("errors", errors),
  };
}

/** For each seat, the share of the others that it is ahead of, with half for a tie. */
export function pointsOf({ scores, ranks }: Result): number[] {
  const merits = ranks?.map((rank) => -rank) ?? scores!;
  if (merits.length === 1) return scores!;
  const leadOf = (own: number): number =>
    merits.reduce((sum, other) => sum + Math.sign(own - other), 0);
  return merits.map((own) => (1 + leadOf(own) / (merits.length - 1)) / 2);
}

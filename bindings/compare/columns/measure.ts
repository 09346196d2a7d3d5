// What is measured, and whether more of it is better. Only a name that leaves no doubt decides that.

import { InputError, quote } from "../../core/errors.js";
import type { Measure } from "../../stats/findings.js";
import type { Warn } from "../sheet/cells.js";
import { type Column, wordsOf } from "../sheet/column.js";

export interface MeasureChoices {
  better?: "higher" | "lower";
  time?: boolean;
}

/** Words that do not change what a measure is. */
const NEUTRAL =
  /\b(?:mean|avg|average|total|final|episode|episodic|train|test|val|validation|eval|in|rate)\b/g;
const TIME =
  /^(?:(?:(?:run|wall|cpu|exec|execution|elapsed|solve) ?)?time|latency|elapsed)?(?:(?:^| )(?:(?:nano|micro|milli)?seconds|secs?|[mnµu]s)| s)?$/;
const LOWER =
  /^(?:cost|loss|error|regret|penalty|rmse|mse|mae|expanded|expansion|extra move|rank|place)s?$/;
const HIGHER =
  /^(?:score|reward|return|point|profit|payoff|win|won|winrate|accuracy|success|solved|correct|f 1|auc|elo|throughput)s?$/;

const coreOf = (name: string): string => wordsOf(name).replace(NEUTRAL, "").trim();
const isTime = (name: string): boolean => coreOf(name) !== "" && TIME.test(coreOf(name));

export function directionOf(name: string): Measure["better"] {
  return isTime(name) || LOWER.test(coreOf(name))
    ? "lower"
    : HIGHER.test(coreOf(name))
      ? "higher"
      : undefined;
}

/** Words such as "win" and "fail" show their direction, but "true" and "no" do not. */
export const holdsWins = ({ numbers, counts }: Column): boolean =>
  numbers === 0 &&
  [...(counts?.keys() ?? [])].some((cell) =>
    /^(?:w[io]n|w|l|los[set]+|draw|pass(?:ed)?)$/i.test(cell),
  );

/** In the wide form, the last words that all the names share, such as the "ms" of fast_ms and slow_ms. */
export function sharedName(columns: Column[]): string | undefined {
  const words = columns[0].words.split(" ");
  const endings = words.map((_, i) => words.slice(i).join(" "));
  return endings.find(
    (ending) =>
      directionOf(ending) && columns.every((column) => ` ${column.words}`.endsWith(` ${ending}`)),
  );
}

/** `better` is left out if neither the name nor the choices settle it. */
export function measureOf(
  name: string,
  samples: { values: Float64Array }[],
  choices: MeasureChoices,
  warn: Warn,
): Measure {
  const every = (test: (value: number) => boolean): boolean =>
    samples.every(({ values }) => values.every((value) => Number.isNaN(value) || test(value)));
  if (every(() => false)) throw new InputError(`there is no value under ${quote(name)}`);
  const better = choices.better ?? (choices.time ? "lower" : directionOf(name));
  const measure: Measure = { column: name.toLowerCase(), label: name.toLowerCase(), better };
  if ((choices.time || isTime(name)) && better === "lower") {
    if (every((value) => value > 0))
      return { ...measure, time: true, logarithmic: true, modeDigits: 2 };
    warn("some times are zero or less, so they are compared by differences and not by ratios");
    return every((value) => value >= 0) ? { ...measure, range: [0, Infinity] } : measure;
  }
  const isOutcome = every((value) => value === 0 || value === 0.5 || value === 1);
  return isOutcome ? { ...measure, range: [0, 1] } : measure;
}

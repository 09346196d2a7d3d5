// What a spreadsheet's cell says: a number in any country's spelling, an outcome, or nothing.

import { InputError, quote } from "../core/errors.js";

export type DecimalMark = "point" | "comma";

const MISSING = /^(?:|[-–—?]|#?n\/?a|nan|null|none|#[a-z/0]+[!?])$/i;
const FAILED = /^(?:dnf|tle|oom|time[ds]?[ -]?out|crash(?:ed)?|error|gave up|[+-]?inf(?:inity)?)$/i;
const OUTCOMES: [RegExp, number][] = [
  [/^(?:true|yes|win|won|pass(?:ed)?|wahr|vrai|verdadero)$/i, 1],
  [/^(?:draw|tie)$/i, 0.5],
  [/^(?:false|no|loss|lose|lost|fail(?:ed)?|falsch|faux|falso)$/i, 0],
];

const DIGITS = /^-?\d+$/;
const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?%?$/i,
  comma: /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?%?$/i,
};

/** Without currency signs, spaces between thousands, and the other ways to write a minus. */
function plain(cell: string): string {
  return cell
    .replace(/^'|\s?\p{Sc}\s?|(?<=\d)[\s'’](?=\d{3}(?!\d)|%)/gu, "")
    .replace(/^[−–]/, "-")
    .replace(/^\((.+)\)$|^(\d.*)-$/, "-$1$2");
}

export const isMissing = (cell: string): boolean => MISSING.test(cell);
export const isFailure = (cell: string): boolean => FAILED.test(cell);
const outcomeOf = (cell: string): number | undefined =>
  OUTCOMES.find(([words]) => words.test(cell))?.[1];

export function isNumber(cell: string): boolean {
  const text = plain(cell);
  return SPELLINGS.point.test(text) || SPELLINGS.comma.test(text);
}

/** Something that a column of results may hold. */
export const isResult = (cell: string): boolean =>
  isNumber(cell) || isFailure(cell) || outcomeOf(cell) !== undefined;

/**
 * The mark that the cells themselves show. Where all are like 1,234 it is guessed, and said, if a
 * wrong guess could only change the unit, or if the numbers that have no mark run up to 999.
 */
export function decimalMarkOf(
  columns: string[][],
  { separator, place }: { separator: string; place(index: number): string },
  warn: (message: string) => void,
): DecimalMark {
  let [largestWhole, doubtfulMark] = [-1, ""];
  const found: Partial<Record<DecimalMark | "either", string>> = {};
  for (const cells of columns) {
    for (const [i, cell] of cells.entries()) {
      if (DIGITS.test(cell)) largestWhole = Math.max(largestWhole, Math.abs(Number(cell)));
      if (!/[.,]/.test(cell) || (found.point && !cell.includes(","))) continue;
      const text = plain(cell);
      const [point, comma] = [SPELLINGS.point.test(text), SPELLINGS.comma.test(text)];
      const doubtful = separator === ";" || cell.includes(",");
      const mark = point && comma && doubtful ? "either" : point ? "point" : "comma";
      if (mark === "either") doubtfulMark = cell.includes(",") ? "," : ".";
      if (point || comma) found[mark] ??= `${quote(cell)} in ${place(i)}`;
    }
  }
  if (found.point && found.comma) {
    throw new InputError(`${found.point} has a decimal point, but ${found.comma} a decimal comma`);
  }
  if (found.point || found.comma || !found.either) return found.comma ? "comma" : "point";
  const advice = "--decimal point or --decimal comma says which";
  if (largestWhole > 0 && (largestWhole < 100 || largestWhole > 999)) {
    throw new InputError(`${found.either} may be a fraction or thousands: ${advice}`);
  }
  const isFraction = largestWhole <= 0 && separator === ";";
  warn(
    `${found.either} is read as ${isFraction ? "a fraction, not thousands" : "thousands, not a fraction"}; ${advice}`,
  );
  return isFraction === (doubtfulMark === ",") ? "comma" : "point";
}

/** NaN for a cell that is missing or names a failure; undefined for any other that has no value. */
export function valueOf(cell: string, mark: DecimalMark): number | undefined {
  const value = DIGITS.test(cell) ? Number(cell) : spelled(plain(cell), mark);
  if (value !== undefined) return Math.abs(value) <= 1e100 ? value : undefined;
  return isMissing(cell) || isFailure(cell) ? NaN : outcomeOf(cell);
}

function spelled(text: string, mark: DecimalMark): number | undefined {
  if (!SPELLINGS[mark].test(text)) return undefined;
  const digits =
    mark === "point" ? text.replaceAll(",", "") : text.replaceAll(".", "").replace(",", ".");
  return parseFloat(digits) / (text.endsWith("%") ? 100 : 1);
}

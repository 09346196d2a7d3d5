// What a cell holds: a number in any country's spelling, an outcome, another word, or nothing.

import { InputError, quote } from "../../core/errors.js";

export type DecimalMark = "point" | "comma";
export type Warn = (message: string) => void;

const MISSING = /^(?:|[-–—?*]|#?n\/?a|nan|null|none|#[a-z/0]+[!?])$/i;
const FAILURE =
  /^(?:dnf|tle|oom|time[ds]?[ -]?out|crash(?:ed)?|error|fail(?:ed)?|gave up|[+-]?inf(?:inity)?)$/i;
const OUTCOMES = new Map(
  [
    "false no loss lose lost l fail failed falsch faux falso",
    "draw tie d",
    "true yes win won w pass passed wahr vrai verdadero",
  ].flatMap((words, i) => words.split(" ").map((word) => [word, i / 2])),
);

const PLAIN = /^-?\d+(?:\.\d+)?$/;
const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?%?$/i,
  comma: /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?%?$/i,
};

export const isMissing = (cell: string): boolean => MISSING.test(cell);
export const isFailure = (cell: string): boolean => FAILURE.test(cell);
export const outcomeOf = (cell: string): number | undefined => OUTCOMES.get(cell.toLowerCase());

export function numberOf(cell: string, mark: DecimalMark): number | undefined {
  if (mark === "point" && PLAIN.test(cell)) return Number(cell);
  // Currency signs, spaces between thousands, and other ways to write a minus.
  const text = cell
    .replace(/^'|\s?\p{Sc}\s?|(?<=\d)[\s'’](?=\d{3}(?!\d)|%)/gu, "")
    .replace(/^[−–]/, "-")
    .replace(/^\((.+)\)$|^(\d.*)-$/, "-$1$2");
  if (!SPELLINGS[mark].test(text)) return undefined;
  const digits =
    mark === "point" ? text.replaceAll(",", "") : text.replaceAll(".", "").replace(",", ".");
  return parseFloat(digits) / (text.endsWith("%") ? 100 : 1);
}

export const anyNumberOf = (cell: string): number | undefined =>
  /\d/.test(cell) && !/[a-df-z/]|\d-\d/i.test(cell)
    ? (numberOf(cell, "point") ?? numberOf(cell, "comma"))
    : undefined;

export const isResult = (cell: string): boolean =>
  anyNumberOf(cell) !== undefined || isFailure(cell) || outcomeOf(cell) !== undefined;

/** What a column's numbers show about their decimal mark. */
export class Spelling {
  /** The first cell that has each mark, and the first that could have either, such as 1,234. */
  readonly found: Partial<Record<DecimalMark | "either", { cell: string; row: number }>> = {};
  largestWhole = 0;

  add(cell: string, value: number, row: number, separator: string): void {
    const hasComma = cell.includes(",");
    if (!hasComma && !cell.includes("."))
      this.largestWhole = Math.max(this.largestWhole, Math.abs(value));
    else if (hasComma || !this.found.point) {
      const [point, comma] = [
        numberOf(cell, "point") !== undefined,
        numberOf(cell, "comma") !== undefined,
      ];
      const isDoubtful = point && comma && (hasComma || separator === ";");
      this.found[isDoubtful ? "either" : point ? "point" : "comma"] ??= { cell, row };
    }
  }
}

/** 1,234 is guessed only if a wrong guess just changes the unit, or the whole numbers run up to 999. */
export function decimalMarkOf(all: Spelling[], separator: string, warn: Warn): DecimalMark {
  const found: Spelling["found"] = Object.assign({}, ...all.map((each) => each.found));
  const [point, comma, either] = [found.point, found.comma, found.either].map(
    (at) => at && `${quote(at.cell)} in row ${at.row}`,
  );
  if (point && comma)
    throw new InputError(`${point} has a decimal point, but ${comma} a decimal comma`);
  if (point || comma || !either) return comma ? "comma" : "point";
  const largest = Math.max(...all.map(({ largestWhole }) => largestWhole));
  const advice = "--decimal point or --decimal comma says which";
  if (largest > 0 && (largest < 100 || largest > 999))
    throw new InputError(`${either} may be a fraction or thousands: ${advice}`);
  const isFraction = largest === 0 && separator === ";";
  warn(
    `${either} is read as ${isFraction ? "a fraction, not thousands" : "thousands, not a fraction"}; ${advice}`,
  );
  return isFraction === found.either!.cell.includes(",") ? "comma" : "point";
}

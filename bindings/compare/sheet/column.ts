// What one pass over a file learns about a column, in bounded memory.

import { anyNumberOf, isFailure, isMissing, outcomeOf, Spelling } from "./cells.js";

/** More than the agents that a file may have, with room for other spellings of their names. */
const MAX_COUNTED = 2000;

/** On one line, and without control characters. */
export const plainName = (cell: string): string => cell.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** "Agent_Name" and "agentName" are both "agent name", and "p1" is "p 1". */
export const wordsOf = (name: string): string =>
  name
    .replace(/(?<=[a-z])(?=[A-Z\d])/g, " ")
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();

export class Column {
  readonly words: string;
  readonly spelling = new Spelling();
  /** How often each cell occurs. Undefined if there are too many different ones. */
  counts: Map<string, number> | undefined = new Map();
  /** Counts of its cells: all that have a value, then numbers, then outcomes and failures. */
  filled = 0;
  numbers = 0;
  outcomes = 0;
  /** The rows up to its last cell that is not blank. */
  length = 0;
  first = "";
  /** Its numbers never fall. */
  rises = true;
  /** Its numbers are 0, 1, 2, … or 1, 2, 3, … */
  countsUp = true;
  #last: number | undefined;

  constructor(
    readonly name: string,
    readonly index: number,
  ) {
    this.words = wordsOf(name);
  }

  add(cell: string, position: number, row: number, separator: string): void {
    if (position === 0) this.first = cell;
    if (cell) this.length = position + 1;
    const count = this.counts?.get(cell);
    // A copy, since a substring would keep its whole piece of the file in memory.
    if (
      this.counts?.set(count ? cell : structuredClone(cell), (count ?? 0) + 1).size === MAX_COUNTED
    )
      this.counts = undefined;
    const value = anyNumberOf(cell);
    if (value === undefined) {
      if (!isMissing(cell)) this.filled++;
      if (isFailure(cell) || outcomeOf(cell) !== undefined) this.outcomes++;
      return;
    }
    this.filled++;
    this.numbers++;
    this.spelling.add(cell, value, row, separator);
    this.rises &&= value >= (this.#last ?? value);
    this.countsUp &&=
      this.#last === undefined ? value === 0 || value === 1 : value === this.#last + 1;
    this.#last = value;
  }

  get distinct(): number {
    return this.counts?.size ?? Infinity;
  }

  /** A few typing mistakes must not make it a column of labels. They are reported when it is read. */
  get holdsResults(): boolean {
    return this.filled > 0 && 2 * (this.numbers + this.outcomes) >= this.filled;
  }
}

// A submission's marks on the test maps.

import type { Output } from "../formats/output.js";
import { markPath } from "./marking.js";
import type { TestMap } from "./test-maps.js";

/** One output file on one map. */
export interface Mark {
  /** A sentence without its full stop. Empty for a right answer. */
  mistake: string;
  path: number[];
}

export interface Grade {
  submission: string;
  /** For each map, a mark for each output file. */
  marks: Mark[][];
}

export function markOutput(title: string, { cells, moves }: Output, test: TestMap): Mark {
  const { path, mistake } = markPath(test.map, cells, test.path.length);
  const miscount =
    moves === undefined || moves === path.length - 1
      ? ""
      : `says ${moves} moves, but its path has ${path.length - 1}`;
  const wrong = mistake || miscount;
  return { path, mistake: wrong && `${title} ${wrong}` };
}

/** The mistake on a map. Empty if both files are right. */
export function mistakeOn(marks: Mark[]): string {
  return [...new Set(marks.map(({ mistake }) => mistake).filter(Boolean))].join("; ");
}

export interface WrongMap extends TestMap {
  marks: Mark[];
}

export function wrongMaps({ marks }: Grade, tests: TestMap[]): WrongMap[] {
  return tests.flatMap((test, i) => (mistakeOn(marks[i]) ? [{ ...test, marks: marks[i] }] : []));
}

/** The wrong map that is won in the fewest moves. A lost map has no path to learn from, so it comes last. */
export function smallestOf(wrong: WrongMap[]): WrongMap | undefined {
  const size = ({ path }: WrongMap): number => path.length || Number.MAX_VALUE;
  return wrong.toSorted((a, b) => size(a) - size(b)).at(0);
}

// The length that an episode's path should have, and what is wrong with one that has another.

import { type Attempt, attempt } from "../search/attempt.js";
import { type Options, planFor, type EpisodeQuery } from "./episodes.js";
import { matchesStated } from "../formats/scenario.js";
import { formatLength } from "../view/text.js";

/** Far above the rounding of a sum, and below the gap between the lengths of two paths. */
const TOLERANCE = 1e-8;

export interface Checker {
  shortest: number;
  /** What is wrong with a path, as a phrase that follows "it". Empty for a shortest path. */
  mistakeOf(result: Attempt): string;
}

/** A scenario's length holds only under its own rules of movement. Otherwise Dijkstra decides. */
export function checkerOf(query: EpisodeQuery, options: Options): Checker {
  const stated = options.neighbours === 8 && options.corners === "avoid" ? query.stated : undefined;
  const shortest =
    stated ?? attempt(query, planFor(options, { name: "dijkstra", parameters: {} })).length;
  const isShortest = (length: number): boolean =>
    stated === undefined
      ? Object.is(length, shortest) || Math.abs(length - shortest) < TOLERANCE
      : matchesStated(length, stated);
  return {
    shortest,
    mistakeOf({ length, illegal }) {
      if (illegal || isShortest(length)) return illegal ?? "";
      const found = Number.isNaN(length) ? "no path" : `a path of length ${formatLength(length)}`;
      return `finds ${found}, but the ${stated === undefined ? "shortest" : "stated length"} is ${formatLength(shortest)}`;
    },
  };
}

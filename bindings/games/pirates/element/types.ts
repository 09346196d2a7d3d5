import type { Solution } from "../types.js";
import type { ElementWith, Playable } from "../../../web/base/types.js";

/** An explorer that loses has the path that it walked before it gave up. */
export interface Result extends Solution {
  agent: string;
}

export interface Members extends Playable {
  /** Six cells such as `"[0,0] [4,7] [3,2] [6,4] [8,7] [0,6]"`, or the text of an `input.txt`. */
  map: string;
  /** The URL of an `input.txt`. */
  src: string;
  /** Up to four, separated by spaces, each with a board of its own. */
  agent: string;
  /** Expansions a second, and 25 times that once a board is done. An explorer's move counts four. */
  speed: number;
  readonly results: Result[];
  /** Shows one more expansion or move on each board. */
  step(): void;
  /** Goes back to before the first step. */
  restart(): void;
}

export interface Events {
  /** The user moved an object, or gave another map. */
  "playout-change": { map: string; results: Result[] };
  "playout-end": { results: Result[] };
}

export type PlayoutPirates = ElementWith<Members, Events>;

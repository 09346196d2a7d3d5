import type { PathOptions, Point } from "../types.js";
import type { ElementWith, Playable } from "../../../web/base/types.js";

export interface Result {
  start: Point;
  goal: Point;
  /** The path's ends and turning points. Empty if there is none, or the search gave up. */
  turns: Point[];
  /** Null if there is no path, or the search gave up. */
  length: number | null;
  expanded: number;
  outOfBudget: boolean;
}

export interface Members
  extends Playable, Required<Pick<PathOptions, "algorithm" | "neighbours" | "corners">> {
  /** The text of a map, as `Grid.parse` reads it, or of a self-contained map from Tiled. Without one, a map is generated. */
  map: string;
  /** The URL of a map's file. */
  src: string;
  /** In a map from Tiled: the layer of walls (`"a|b"` for several), or the property that marks walls. */
  layer: string;
  property: string;
  /** The URL of the `.tiled-project` file that defines the classes of the map at `src`. */
  project: string;
  /** `"false"` says that classes set no properties, so that no project file is needed. */
  classes: "" | "false";
  landscape: "rooms" | "caves" | "maze" | "scatter" | "mixed";
  /** Of a generated map: `"40x25"`, or one number for a square. */
  size: string | number;
  /** With `episode`, the map and the ends of that episode of a run. By default it is random. */
  seed: number | undefined;
  episode: number;
  /** The ends, as `"x,y"`. */
  from: string;
  to: string;
  /** The most expansions of backtracking. */
  budget: number;
  /** Expansions a second. */
  speed: number;
  /** Undefined while an attribute is bad. Reading it during a long search does the search on the spot. */
  readonly result: Result | undefined;
  /** The map as it now stands, in the Moving AI format. */
  toMap(): string;
  /** Shows one more expansion. */
  step(): void;
  /** Goes back to before the first expansion. */
  restart(): void;
}

export interface Events {
  /** The user has changed the map or moved an end. */
  "playout-change": Result;
  /** The search has been shown to its end. */
  "playout-end": Result;
}

export type PlayoutGrid = ElementWith<Members, Events>;

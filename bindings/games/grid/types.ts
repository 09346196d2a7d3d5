/** `[0, 0]` is the top left cell. */
export type Point = [x: number, y: number];

/** Rows of equal length, or one flat list that goes row by row. */
export type Cells<Cell> = ArrayLike<ArrayLike<Cell>> | ArrayLike<Cell>;

export interface GridOptions {
  /** The length of a row, where the cells come as one flat list. */
  width?: number;
  /** What it costs to enter each cell, from 0 up; by default 1. A diagonal step pays √2 times that. */
  costs?: Cells<number>;
}

/** With neither `layer` nor `property`, the walls are whatever the map marks as walls. */
export interface TiledOptions {
  /** Every tile and object of this layer, or of these, is a wall. A group stands for its layers. */
  layer?: string | readonly string[];
  /** Only what has this property set is a wall: `"solid"`, `"walkable=false"`, or `"a|b"` for either. */
  property?: string;
  /** The property that holds a tile's cost. In each cell, the topmost tile that has it counts. */
  costs?: string;
  /** False says that the tiles' classes set no properties, so that no project file is needed. */
  classes?: boolean;
}

export interface MovementOptions {
  /** By default 8. */
  neighbours?: 4 | 8;
  /** A diagonal step may have no wall at its side (`avoid`, the default), one (`cut`) or two (`squeeze`). */
  corners?: "avoid" | "cut" | "squeeze";
  /** The unit covers `size` × `size` cells, and is placed by its top left. By default 1. */
  size?: number;
}

export interface PathOptions extends MovementOptions {
  /** All give a shortest path. Leave it out for the fastest, and to use what `prepare` made. */
  algorithm?: "jps" | "astar" | "dijkstra" | "backtracking";
  /** If the goal cannot be reached, go to the nearest cell that can. */
  nearest?: boolean;
  /** Every cell (the default), the ends and the `turns`, or the ends of `straight` legs at any angle. */
  points?: "cells" | "turns" | "straight";
  /** The most expansions before a `BudgetError`. By default 10,000,000 for `backtracking`, and no limit for the others. */
  budget?: number;
}

export interface Route {
  /** From the start to the goal, with both. */
  path: Point[];
  /** The cost of the path. */
  length: number;
  /** The nodes that the search expanded. */
  expanded: number;
}

export interface FieldOptions extends MovementOptions {
  /** Cells further than this count as out of reach, and are not searched. */
  maxDistance?: number;
  /** Measure walks from the given cells and not to them, as for a unit's range. It matters where cells have costs. */
  outward?: boolean;
}

/** The way to the nearest goal from every cell. After a change to the grid, it is recomputed at its next use. */
export interface FlowField {
  /** The next cell on a shortest path; null on a goal, and where none is in reach. */
  next(cell: Readonly<Point>): Point | null;
  /** The cost of that path, or Infinity. */
  distance(cell: Readonly<Point>): number;
  /** For every cell, at `y * width + x`. An array that you keep does not follow later changes. */
  readonly distances: Float64Array;
  /** Likewise: the step to `next`, from 0 for east clockwise to 7 for north-east, or −1. */
  readonly directions: Int8Array;
}

/** What a user's agent is asked in an episode of the grid game. */
export interface Problem extends Required<Pick<PathOptions, "neighbours" | "corners">> {
  width: number;
  height: number;
  /** `rows[y][x]` is 0 for a free cell and 1 for a wall. */
  readonly rows: readonly (readonly number[])[];
  start: Point;
  goal: Point;
  /** The legal steps from a cell, under the run's rules of movement. */
  steps: (from: Readonly<Point>) => { cell: Point; cost: number }[];
  /** The agent's values of the `parameters` that its module exports. */
  parameters: Readonly<Record<string, string | number | boolean>>;
  /** Numbers from 0 up to 1, from the agent's own stream. */
  random: () => number;
}

/** A module's `findPath`: every cell from the start to the goal, or the turning points; or null. */
export type Pathfinder = (
  problem: Problem,
) => Point[] | null | { path: Point[] | null; expanded?: number };

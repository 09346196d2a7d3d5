/** `[0, 0]` is the top left cell. */
export type Point = [x: number, y: number];

/** Rows of equal length, or one flat list that goes row by row. */
export type Table<Cell> = ArrayLike<ArrayLike<Cell>> | ArrayLike<Cell>;

export interface GridOptions {
  /** The length of a row, where the cells come as one flat list. */
  width?: number;
  /** What it costs to enter each cell, from 0 up; by default 1. A diagonal step pays √2 times that. */
  costs?: Table<number>;
}

export interface PathOptions {
  /** All give a shortest path. By default `jps`, or `astar` where cells have costs. */
  algorithm?: "jps" | "astar" | "dijkstra" | "backtracking";
  /** By default 8. */
  neighbours?: 4 | 8;
  /** A diagonal step may have no wall at its side (`avoid`, the default), one (`cut`) or two (`squeeze`). */
  corners?: "avoid" | "cut" | "squeeze";
  /** If the goal cannot be reached, go to the nearest cell that can. */
  nearest?: boolean;
  /** Every cell of the path (the default), or only its ends and the cells where it turns. */
  points?: "cells" | "turns";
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
  /** Numbers from 0 up to 1, from the agent's own stream. */
  random: () => number;
}

/** A module's `findPath`: every cell from the start to the goal, or the turning points; or null. */
export type Pathfinder = (
  problem: Problem,
) => Point[] | null | { path: Point[] | null; expanded?: number };

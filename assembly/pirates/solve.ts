// The whole answer for a map: both scenarios, and the shorter of them.

import { astar } from "./astar";
import { backtracking } from "./backtracking";
import { expanded, Expansions } from "./expansions";
import { Leg, NOWHERE } from "./leg";
import { CELL, CHEST, Grid, JACK, plainCell, TORTUGA } from "./map";

export const ASTAR: i32 = 0;
export const BACKTRACKING: i32 = 1;
export const BOUNDED_BACKTRACKING: i32 = 2;

export const LOST: i32 = -1;

/** The answer's cells, as callers number them. */
export const path: usize = memory.data(256, 16);
const byTortuga: usize = memory.data(256, 16);

/** The expansions so far at the end of the direct search, and of the leg to Tortuga. */
export let expandedDirect: i32 = 0;
export let expandedToTortuga: i32 = 0;

/** Searches one leg and writes its cells. Returns its moves, or LOST. */
function searchLeg(algorithm: i32, from: i32, to: i32, rum: bool, cells: usize): i32 {
  const start = Leg.begin(from, rum);
  if (start == NOWHERE) return LOST;
  const end =
    algorithm == ASTAR
      ? astar(start, to)
      : backtracking(start, to, algorithm == BOUNDED_BACKTRACKING);
  if (end == NOWHERE) return LOST;
  const moves = Leg.moves(end);
  for (let i = moves, node = end; i >= 0; i--, node = Leg.parent(node)) {
    store<u8>(cells + i, load<u8>(plainCell + (node & CELL)));
  }
  return moves;
}

/** Solves the map in `places`. Returns the moves, or LOST. */
export function solve(algorithm: i32, spyglass: i32): i32 {
  const chest = Grid.place(CHEST);
  const tortuga = Grid.place(TORTUGA);
  Expansions.reset(spyglass);
  const direct = searchLeg(algorithm, JACK, chest, false, path);
  expandedDirect = expanded;
  const first = searchLeg(algorithm, JACK, tortuga, false, byTortuga);
  expandedToTortuga = expanded;
  if (first == LOST) return direct;
  const second = searchLeg(algorithm, tortuga, chest, true, byTortuga + first);
  if (second == LOST || (direct != LOST && direct <= first + second)) return direct;
  memory.copy(path, byTortuga, first + second + 1);
  return first + second;
}

/** One search takes about as long as reading the clock, so it is timed in batches. */
export function solveRepeatedly(algorithm: i32, spyglass: i32, times: i32): void {
  for (let i = 0; i < times; i++) solve(algorithm, spyglass);
}

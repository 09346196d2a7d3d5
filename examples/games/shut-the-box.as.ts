// Shut the Box in AssemblyScript, a game of dice for one. Each roll must be matched by shutting open
// tiles that add up to it. The score is the sum of the tiles that were shut.
//   playout run ./shut-the-box.as.ts --agent mcts --agent minimax --agent random --option tiles=12

import { Moves, randomInt } from "playout/assembly";

export const name = "Shut the Box";
export let tiles = 9;
export const range = [0, (tiles * (tiles + 1)) / 2];

export class State {
  /** Tile n is bit n − 1. A move is a set of tiles, written in the same way. */
  open: i32 = (1 << tiles) - 1;
  dice: StaticArray<u8> = new StaticArray<u8>(2);
}

function sumOf(set: i32): i32 {
  let sum = 0;
  for (let rest = set; rest; rest &= rest - 1) sum += ctz(rest) + 1;
  return sum;
}

function roll(state: State): void {
  for (let i = 0; i < state.dice.length; i++) state.dice[i] = u8(1 + randomInt(6));
}

/** Lists each way to complete `chosen` with tiles of `open` that add up to `missing`. */
function addSets(legal: Moves, chosen: i32, open: i32, missing: i32): void {
  if (missing == 0) legal.push(chosen);
  for (let rest = open; rest && ctz(rest) < missing; rest &= rest - 1) {
    addSets(legal, chosen | (rest & -rest), rest & (rest - 1), missing - ctz(rest) - 1);
  }
}

export function start(state: State): void {
  assert(tiles >= 1 && tiles <= 30, "tiles must be from 1 to 30");
  roll(state);
}

export function moves(state: State, legal: Moves): void {
  addSets(legal, 0, state.open, state.dice[0] + state.dice[1]);
}

export function play(state: State, set: i32): void {
  state.open ^= set;
  roll(state);
}

export function score(state: State, _seat: i32): f64 {
  return range[1] - sumOf(state.open);
}

export function show(state: State): string {
  const row: string[] = [];
  for (let n = 1; n <= tiles; n++) row.push(state.open & (1 << (n - 1)) ? n.toString() : "-");
  return `${row.join(" ")}, with a roll of ${state.dice[0]} and ${state.dice[1]}`;
}

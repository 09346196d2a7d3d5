// The order in which alpha-beta tries moves: the best of the last depth, then the last to cause a
// cut-off at this ply (the killer), then by how many cut-offs each has caused (the history).

import { MAX_DEPTH } from "./limits";
import { allocate } from "./memory";
import * as model from "./model";

const HISTORY_BITS = 10;
/** After this many moves a cut-off is unlikely, and the rest are tried as they come. */
const SORTED_MOVES = 12;

@unmanaged
class Ply {
  /** For each move, a u64: its priority, then its code. */
  moves: usize;
  capacity: i32;
  killer: i32;
}

let plies: usize = 0;
let history: usize = 0;

export function beginOrdering(): void {
  plies = allocate(MAX_DEPTH * offsetof<Ply>());
  history = 0;
}

function plyAt(ply: i32): Ply {
  return changetype<Ply>(plies + ply * offsetof<Ply>());
}

function historyOf(isOwn: bool, code: i32): usize {
  return history + 8 * ((u32(code) * 0x9e3779b1) >> (32 - HISTORY_BITS)) + 4 * i32(isOwn);
}

export function listInOrder(ply: i32, count: i32, isOwn: bool, first: i32): usize {
  const at = plyAt(ply);
  if (!history) history = allocate(8 << HISTORY_BITS);
  if (count > at.capacity) at.moves = allocate(8 * (at.capacity = 2 * count));
  for (let i = 0; i < count; i++) {
    const code = model.move(ply, i);
    const usual = code == at.killer ? u32.MAX_VALUE - 1 : load<u32>(historyOf(isOwn, code));
    const priority = code == first ? u32.MAX_VALUE : usual;
    store<u64>(at.moves + 8 * i, (u64(priority) << 32) | u64(u32(code)));
  }
  return at.moves;
}

/** The code of the move to try as the `index`th. */
export function pickMove(moves: usize, index: i32, count: i32): i32 {
  const here = moves + 8 * index;
  let best = here;
  for (let at = here + 8; index < SORTED_MOVES && at < moves + 8 * count; at += 8) {
    best = select(at, best, load<u32>(at, 4) > load<u32>(best, 4));
  }
  const code = load<i32>(best);
  store<u64>(best, load<u64>(here));
  return code;
}

export function rewardMove(ply: i32, isOwn: bool, code: i32, depthLeft: i32): void {
  plyAt(ply).killer = code;
  const count = historyOf(isOwn, code);
  store<u32>(count, load<u32>(count) + depthLeft * depthLeft);
}

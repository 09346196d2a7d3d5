// One game at a time, on a board of any size.

import { Random } from "../random";
import { highestTile, isFourByFour, legalMoves, slide, spawn } from "./board";
import { chooseMove } from "./host";
import { Downgrade, downgradeFrom } from "./ntuple/downgrade";
import { Packed } from "./packed";
import { breakTie, method, Method, movesByRule, NO_MOVE } from "./policy";
import { record } from "./results";
import { moveBoards, Search } from "./search/expectimax";
import { POSITION_SIZE } from "./search/position";
import { MAX_DEPTH } from "./search/settings";
import { agentStream, board, gameStream, State } from "./state";

const searchStack: usize = memory.data((2 * MAX_DEPTH + 1) * POSITION_SIZE, 16);

export function startGame(seed: f64, episode: u32): void {
  State.reset(seed, episode);
  spawn(gameStream);
  spawn(gameStream);
}

/** Makes a legal move, and adds a tile. */
export function advance(move: i32): void {
  State.count(f64(i64(slide(board, move))));
  spawn(gameStream);
}

export function agentRandom(): f64 {
  return f64(Random.next(agentStream)) / 4294967296.0;
}

export function agentMove(): i32 {
  if (method == Method.Rule) return breakTie(movesByRule(), agentStream);
  if (method == Method.Host) {
    const legal = legalMoves();
    return legal ? chooseMove(legal) : NO_MOVE;
  }
  if (isFourByFour()) {
    const shown = downgradeFrom ? Downgrade.of(v128.load(board)) : v128.load(board);
    return breakTie(Search.bestMoves<v128>(shown), agentStream);
  }
  memory.copy(searchStack, board, POSITION_SIZE);
  return breakTie(Search.bestMoves<usize>(searchStack), agentStream);
}

/** A search on 4×4 can be quick enough that making the move matters. */
function advancePacked(move: i32): void {
  const before = v128.load(board);
  State.count(Packed.reward(before, move));
  const searched = method == Method.Search && !downgradeFrom;
  const after = searched ? v128.load(moveBoards + 16 * move) : Packed.slide(before, move);
  v128.store(board, Packed.spawn(after, gameStream));
}

export function playScalar(seed: f64, firstEpisode: u32, count: u32): void {
  const packed = isFourByFour() && method != Method.Rule;
  for (let row: u32 = 0; row < count; row++) {
    startGame(seed, firstEpisode + row);
    for (let move = agentMove(); move != NO_MOVE; move = agentMove()) {
      if (packed) advancePacked(move);
      else advance(move);
    }
    record(row, u64(State.score), State.moves, highestTile(board));
  }
}

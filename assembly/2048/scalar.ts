// One game at a time, on a board of any size.

import { columns, highestTile, isFourByFour, legalMoves, rows, slide, spawn } from "./board";
import { beginEpisode, heartbeat } from "./host";
import { Downgrade, downgradeFrom } from "./search/downgrade";
import { Packed } from "./packed";
import { breakTie, BY_PLAYOUTS, BY_RULE, BY_SEARCH, method, movesByRule, NO_MOVE } from "./policy";
import { record } from "./results";
import { moveBoards, Search } from "./search/expectimax";
import { LineCache, LineTable } from "./search/lines";
import { AnyShape, FourByFour, POSITION_SIZE } from "./search/position";
import { evaluator, LINES, MAX_DEPTH } from "./search/settings";
import { movesByPlayouts } from "./simd/playouts";
import { SmallBoard } from "./small";
import { agentStream, board, gameStream, State } from "./state";

const MOVES_PER_HEARTBEAT: u32 = 256;

/** A row is read as eight bytes, which can reach past the last position. */
const searchStack: usize = memory.data((2 * MAX_DEPTH + 1) * POSITION_SIZE + 8, 16);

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

/** `advance` and then `legalMoves`, for a game that began empty, so that its tiles are not huge. */
export function step(move: i32): i32 {
  if (!isFourByFour()) {
    advance(move);
    return legalMoves();
  }
  const before = v128.load(board);
  State.count(Packed.reward(before, move));
  const next = Packed.spawn(Packed.slide(before, move), gameStream);
  v128.store(board, next);
  return Packed.legalMoves(next);
}

function movesBySearch(): i32 {
  if (isFourByFour()) {
    if (evaluator == LINES) LineTable.prepare();
    const shown = downgradeFrom ? Downgrade.of(v128.load(board)) : v128.load(board);
    return Search.bestMoves<v128, FourByFour>(shown);
  }
  if (evaluator == LINES) LineCache.prepare();
  if (rows * columns <= 16) {
    SmallBoard.prepare();
    return Search.bestMoves<v128, AnyShape>(v128.load(board));
  }
  memory.copy(searchStack, board, POSITION_SIZE);
  return Search.bestMoves<usize, AnyShape>(searchStack);
}

export function agentMove(): i32 {
  if (method == BY_RULE) return breakTie(movesByRule(), agentStream);
  return breakTie(method == BY_PLAYOUTS ? movesByPlayouts() : movesBySearch(), agentStream);
}

/** A search on 4×4 can be quick enough that making the move matters. */
function advancePacked(move: i32): void {
  const before = v128.load(board);
  State.count(Packed.reward(before, move));
  const after = downgradeFrom ? Packed.slide(before, move) : v128.load(moveBoards + 16 * move);
  v128.store(board, Packed.spawn(after, gameStream));
}

export function playScalar(seed: f64, firstEpisode: u32, count: u32): void {
  const packed = isFourByFour() && method == BY_SEARCH;
  for (let row: u32 = 0, moves: u32 = 0; row < count; row++) {
    startGame(seed, firstEpisode + row);
    beginEpisode(seed, firstEpisode + row);
    for (let move = agentMove(); move != NO_MOVE; move = agentMove()) {
      if (packed) advancePacked(move);
      else advance(move);
      if (++moves % MOVES_PER_HEARTBEAT == 0) heartbeat();
    }
    record(row, u64(State.score), State.moves, highestTile(board));
  }
}

// Games whose moves are kept, as the first letter of each.

import { RECORD } from "../../../core/game.js";
import type { Columns } from "../../../core/types.js";
import { newGames } from "../kernel/instance.js";
import type { Size } from "../kernel/types.js";
import { MOVES } from "../rules/board.js";
import { GameState } from "../rules/state.js";
import type { ReadyAgent, GameStep } from "./ready.js";

/** Move by move, which is slower than the agent's own `play`. */
export async function playRecorded(
  agent: ReadyAgent,
  size: Size,
  seed: number,
  start: number,
  end: number,
): Promise<Columns> {
  const games = newGames(end - start);
  const records: string[] = [];
  for (let row = 0; row < end - start; row++) {
    let [letters, last] = ["", new GameState(size)];
    for await (const { move, state } of agent.turns(size, seed, start + row)) {
      letters += move?.[0] ?? "";
      last = state;
    }
    [games.score[row], games.moves[row]] = [last.score, last.moves];
    games.highestTile[row] = Math.max(...last.board.flat());
    records.push(letters);
  }
  return { ...games, [RECORD]: records };
}

export function* turnsIn(
  record: string,
  size: Size,
  seed: number,
  episode: number,
): Generator<GameStep> {
  const state = new GameState(size, seed, episode);
  yield { state };
  for (const letter of record) {
    const move = MOVES.find((each) => each[0] === letter)!;
    state.play(move);
    yield { move, state };
  }
}

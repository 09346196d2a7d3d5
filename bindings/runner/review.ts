// Has an agent value every move of an episode's games, and finds the moves that lost the most.

import type { RecordedGame } from "../arena/rows.js";
import { InputError } from "../core/errors.js";
import type { Episode, LabelledAgent } from "../core/game.js";
import { DECIDED } from "../rules/display/wording.js";
import type { ViewingThread } from "./viewing.js";

const MOST_MARKED = 3;
/** A smaller loss is within the noise of a search. It is a share of the span of a game's values. */
const LEAST_LOSS = 0.05;

export interface ReviewedMove {
  /** The game is counted from 0, and the move from 1. */
  game: number;
  number: number;
  seat: number;
  move: unknown;
  value: number;
  /** The reviewer's own choice. */
  best: unknown;
  bestValue: number;
  loss: number;
  /** Whether it is among those of its seat that lost the most in that game. */
  marked: boolean;
}

/** Leaves out the small differences by which minimax prefers a quick win to a slow one. */
const rounded = (value: number): number =>
  +(Math.abs(value) < DECIDED ? value.toFixed(6) : value.toPrecision(6)) + 0;

function mark(moves: ReviewedMove[], values: number[]): void {
  const usual = values.filter((value) => Math.abs(value) < DECIDED).sort((a, b) => a - b);
  const least = usual.length > 0 ? LEAST_LOSS * (usual.at(-1)! - usual[0]) : 0;
  const losing = moves.filter(({ loss }) => loss > least).sort((a, b) => b.loss - a.loss);
  for (const move of losing) {
    move.marked = losing.filter(({ seat }) => seat === move.seat).indexOf(move) < MOST_MARKED;
  }
}

/** Forced moves and those of a random opening are left out. The reviewer sees only the mover's view. */
export async function review(
  thread: ViewingThread,
  episode: Episode,
  reviewer: LabelledAgent,
): Promise<ReviewedMove[]> {
  const games: RecordedGame[] = await thread.run("games", episode);
  const all: ReviewedMove[] = [];
  for (const [game, { choices, opening = 0 }] of games.entries()) {
    const [moves, seen]: [ReviewedMove[], number[][]] = [[], []];
    for (const [at, played] of choices.entries()) {
      const position = { ...episode, choices: choices.slice(0, at) };
      const { seat, legal, length } = await thread.run("turn", position);
      if (length < opening || legal.length === 1) continue;
      const { move, values } = await thread.run("think", {
        ...position,
        agent: reviewer,
        assess: true,
      });
      if (values.length === 0) {
        throw new InputError(
          `${reviewer.label} does not value moves: review with a search, such as mcts, or a heuristic`,
        );
      }
      const [value, bestValue] = [played, move].map((index) => rounded(values[index].value));
      const loss = bestValue > value ? bestValue - value : 0;
      moves.push({
        game,
        number: length + 1,
        seat,
        move: legal[played],
        value,
        best: legal[move],
        bestValue,
        loss,
        marked: false,
      });
      seen.push(values.map((each) => each.value));
    }
    mark(moves, seen.flat());
    all.push(...moves);
  }
  return all;
}

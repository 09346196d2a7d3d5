// What a page and the terminal say about a match. `names` are those of its seats.

import { keyOf } from "../../core/data.js";
import type { Frame, Made } from "./viewer.js";

export const YOU = "You";

/** The agent that gives hints unless another is named. It is quick in any game. */
export const HINTS = "mcts:ms=500";

/** Beside a heuristic, minimax values a game that is won or lost beyond this. */
export const DECIDED = 1e11;

/** Short enough to fit on a square. */
export function briefly(value: number): string {
  const size = Math.abs(value);
  return `${+value.toFixed(size < 10 ? 2 : size < 100 ? 1 : 0)}`;
}

/** A move's value, as an agent gave it. */
export function valueText(value: number, format = briefly): string {
  if (Number.isNaN(value)) return "?";
  return Math.abs(value) < DECIDED ? format(value) : value > 0 ? "win" : "loss";
}

/** A move as people read and type it. */
export const nameOfMove = (move: unknown): string =>
  typeof move === "string" && move.trim() ? move : keyOf(move).replace(/([,:])/g, "$1 ");

/** `players` has an agent for each seat, or nothing for a person. */
export function seatNames(players: (string | undefined)[]): string[] {
  const people = players.filter((player) => !player).length;
  return players.map((player, seat) => {
    if (!player) return people > 1 ? `Player ${seat + 1}` : YOU;
    const isShared = players.indexOf(player) !== players.lastIndexOf(player);
    return isShared ? `${player} (${seat + 1})` : player;
  });
}

/** A board shows a move better than its number does. */
export function describeLast({ last, scene }: Frame, names: string[], isPlain = false): string {
  const hasBoard = !isPlain && scene.parts.some(({ kind }) => kind !== "plain");
  const isTold = ({ move }: Partial<Made>): boolean =>
    move !== undefined && (!hasBoard || typeof move === "string");
  const told = last.map(
    (made) => `${names[made.seat!]} ${isTold(made) ? `played ${nameOfMove(made.move)}` : "moved"}.`,
  );
  return told.join(" ");
}

export function describeEnd(scores: number[], names: string[]): string {
  if (scores.length === 1) return `Game over, with a score of ${briefly(scores[0])}.`;
  const most = Math.max(...scores);
  const winners = names.filter((_, seat) => scores[seat] === most);
  if (winners.length === names.length) return `Game over: all score ${briefly(most)}.`;
  if (winners.length > 1) return `${winners.join(" and ")} share the win.`;
  return `${winners[0]} ${winners[0] === YOU ? "win" : "wins"}.`;
}

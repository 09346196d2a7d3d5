// What a match asks for moves: a search, a user's module or program, or a kernel.

import type { Random } from "../core/random.js";
import type { Settings } from "../core/values.js";

/** A seat's turn to move. The object is used again, so an agent must not keep it. */
export interface AgentTurn<View = unknown, Move = unknown> {
  /** What the seat can see. It shares its parts with the game's state: copy it before a change. */
  readonly state: View;
  readonly legal: readonly Move[];
  readonly seat: number;
  /** The seat's own stream. */
  readonly random: Random;
  readonly options: Settings;
  /** In a game with a clock, the time for this move. */
  readonly milliseconds?: number;
}

export interface Choice<Move = unknown> {
  move: Move;
  /** For each legal move, the higher the better. Empty for an agent that does not value moves. */
  values: { move: Move; value: number }[];
}

/** One instance for each seat that it takes. */
export interface Agent<View = unknown, Move = unknown> {
  /** Called before each game. */
  begin?(episode: number): void;
  /** Returns an element of `turn.legal`. */
  move(turn: AgentTurn<View, Move>): Move | Promise<Move>;
  /** Like `move`, with the value of each legal move, which may take longer. */
  assess?(turn: AgentTurn<View, Move>): Choice<Move> | Promise<Choice<Move>>;
}

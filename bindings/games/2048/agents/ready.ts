import { Engine } from "../kernel/engine.js";
import type { Games, Policy, Size } from "../kernel/types.js";
import type { Move, ReadonlyBoard } from "../rules/board.js";
import { GameState } from "../rules/state.js";
import { type Hint, hintFrom } from "./hint.js";

/** A game at its start, or after a move. */
export interface GameStep {
  move?: Move;
  state: GameState;
}

/** An agent that only chooses has no values. */
export type AgentHint = Hint | { move: Move | null; values: null };

/** An agent with its files read and its code loaded. */
export interface ReadyAgent {
  play(size: Size, seed: number, start: number, end: number): Games | Promise<Games>;
  turns(size: Size, seed: number, episode: number): Iterable<GameStep> | AsyncIterable<GameStep>;
  hint(board: ReadonlyBoard): AgentHint | Promise<AgentHint>;
}

/** One that plays inside the kernel. */
export class PolicyAgent implements ReadyAgent {
  constructor(private readonly policy: Policy) {}

  play(size: Size, seed: number, start: number, end: number): Games {
    // A step of all the lanes costs about two moves of a single game.
    const path = "greedy" in this.policy && end - start > 2 ? "simd" : "scalar";
    return Engine.for(this.policy).resize(size).play(path, seed, start, end);
  }

  *turns(size: Size, seed: number, episode: number): Generator<GameStep> {
    const state = new GameState(size, seed, episode);
    yield { state };
    for (let move = state.ask(this.policy); move; move = state.ask(this.policy)) {
      state.play(move);
      yield { move, state };
    }
  }

  hint(board: ReadonlyBoard): Hint {
    return hintFrom(this.policy, board);
  }
}

import { Engine } from "../kernel/engine.js";
import type { Policy, Size } from "../kernel/types.js";
import { type Board, type Move, MOVES, movesIn, type ReadonlyBoard } from "./board.js";

export interface Saved {
  size: Size;
  state: Uint8Array;
}

/**
 * One game, move by move. It meets the same tiles as that episode of a run.
 * It keeps only its state and borrows an engine, so that millions can exist at once.
 */
export class GameState {
  #size: Size;
  #state: Uint8Array;

  /** `start` is the size of a new game, a board to go on from, or a game to copy. */
  constructor(start: Size | ReadonlyBoard | GameState, seed = 0, episode = 0) {
    if (start instanceof GameState) {
      [this.#size, this.#state] = [start.#size, start.#state];
      return;
    }
    this.#size = "rows" in start ? start : { rows: start.length, columns: start[0].length };
    const engine = Engine.for().resize(this.#size).startGame(seed, episode);
    this.#state = ("rows" in start ? engine : engine.load(start)).save();
  }

  #engine(policy?: Policy): Engine {
    return Engine.for(policy).restore(this.#size, this.#state);
  }

  /** As plain data, which can be sent to another thread. */
  get saved(): Saved {
    return { size: this.#size, state: this.#state };
  }

  set saved({ size, state }: Saved) {
    [this.#size, this.#state] = [size, state];
  }

  get board(): Board {
    return this.#engine().board;
  }

  get score(): number {
    return this.#engine().progress.score;
  }

  get moves(): number {
    return this.#engine().progress.moves;
  }

  get legalMoves(): Move[] {
    return movesIn(this.#engine().legalMoves());
  }

  get over(): boolean {
    return this.legalMoves.length === 0;
  }

  /** Makes the move and adds a tile. Returns false, and changes nothing, if it is illegal. */
  play(move: Move): boolean {
    if (!this.legalMoves.includes(move)) return false;
    this.#state = this.#engine().advance(MOVES.indexOf(move)).save();
    return true;
  }

  /** An agent's move, or undefined when the game is over. */
  ask(policy: Policy): Move | undefined {
    const engine = this.#engine(policy);
    const move = engine.agentMove();
    this.#state = engine.save();
    return MOVES[move];
  }
}

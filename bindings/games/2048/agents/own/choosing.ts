import type { UserCode } from "../../../../agents/user-code.js";
import { AGENT_STREAM, type Random, randomStream } from "../../../../core/random.js";
import { Engine } from "../../kernel/engine.js";
import { newGames } from "../../kernel/instance.js";
import type { Games, Size } from "../../kernel/types.js";
import { type Move, MOVES, movesIn, type ReadonlyBoard } from "../../rules/board.js";
import { GameState } from "../../rules/state.js";
import type { AgentHint, ReadyAgent, GameStep } from "../ready.js";
import { describeFaults } from "./position.js";

/** A module's `move`, or a program. */
export class ChoosingAgent implements ReadyAgent {
  /** Not a shared one, which another game could take while an answer is awaited. */
  readonly #engine = new Engine();

  constructor(private readonly module: UserCode) {
    describeFaults(module, this.#engine);
  }

  #begin(size: Size, seed: number, episode: number): Random {
    this.#engine.resize(size).startGame(seed, episode);
    this.module.begin(seed, episode);
    return randomStream(seed, episode, AGENT_STREAM);
  }

  /** The move's number, or −1 when the game is over. */
  #choose(random: Random, legal = this.#engine.legalMoves()): number | Promise<number> {
    if (!legal) return -1;
    const { parameters } = this.module;
    const turn = { board: this.#engine.board, legal: movesIn(legal), random, parameters };
    const answer = this.module.ask("move", turn);
    if (answer instanceof Promise) return answer.then((given) => this.#checked(given, legal));
    return this.#checked(answer, legal);
  }

  #checked(answer: unknown, legal: number): number {
    const move = MOVES.indexOf(answer as Move);
    if (move >= 0 && (legal >> move) & 1) return move;
    return this.module.refuseResult(answer, `a legal move (${movesIn(legal).join(", ")})`);
  }

  async play(size: Size, seed: number, start: number, end: number): Promise<Games> {
    const games = newGames(end - start);
    for (let row = 0; row < end - start; row++) {
      const random = this.#begin(size, seed, start + row);
      for (let legal = this.#engine.legalMoves(); legal;) {
        const chosen = this.#choose(random, legal);
        legal = this.#engine.step(typeof chosen === "number" ? chosen : await chosen);
      }
      const { score, moves, highestTile } = this.#engine.progress;
      [games.score[row], games.moves[row], games.highestTile[row]] = [score, moves, highestTile];
    }
    return games;
  }

  async *turns(size: Size, seed: number, episode: number): AsyncGenerator<GameStep> {
    const random = this.#begin(size, seed, episode);
    const state = new GameState(size, seed, episode);
    yield { state };
    for (let move = await this.#choose(random); move >= 0; move = await this.#choose(random)) {
      this.#engine.advance(move);
      state.play(MOVES[move]);
      yield { move: MOVES[move], state };
    }
  }

  async hint(board: ReadonlyBoard): Promise<AgentHint> {
    const random = this.#begin({ rows: board.length, columns: board[0].length }, 0, 0);
    describeFaults(this.module, this.#engine.load(board), true);
    return { move: MOVES[await this.#choose(random)] ?? null, values: null };
  }
}

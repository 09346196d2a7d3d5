import type { UserCode } from "../../../../agents/user-code.js";
import { heartbeat, watcher } from "../../../../agents/watch.js";
import type { AgentConfig } from "../../../../core/game.js";
import { Engine } from "../../kernel/engine.js";
import { newGames } from "../../kernel/instance.js";
import type { Games, SearchPolicy, Size } from "../../kernel/types.js";
import type { ReadonlyBoard } from "../../rules/board.js";
import { GameState } from "../../rules/state.js";
import { searchPolicyOf } from "../built-in.js";
import { type Hint, hintFrom } from "../hint.js";
import type { ReadyAgent, GameStep } from "../ready.js";
import { CompiledEvaluator } from "./compiled.js";
import type { OwnEvaluator } from "./evaluator.js";
import { describeFaults } from "./position.js";
import { type Form, ScriptEvaluator } from "./script.js";

/** A step of all the lanes costs about as much as this many moves of a single game. */
const LEAST_FOR_LANES = 5;

/** An evaluator, with its table of lines, lasts as long as its instance of the user's code. */
const kept = new WeakMap<UserCode, OwnEvaluator>();

/** Greedy play or `expectimax`, by a user's values. */
export class EvaluatingAgent implements ReadyAgent {
  private constructor(
    private readonly own: OwnEvaluator,
    private readonly module: UserCode,
    private readonly agent: AgentConfig,
  ) {}

  static of(module: UserCode, form: Form, agent: AgentConfig): EvaluatingAgent {
    const own =
      kept.get(module) ??
      (module.transport.kind === "wasm"
        ? new CompiledEvaluator(module)
        : new ScriptEvaluator(module, form));
    kept.set(module, own);
    return new EvaluatingAgent(own, module, agent);
  }

  #policy(size: Size, isHint = false): SearchPolicy {
    const { module, own } = this;
    const begin = (seed: number, episode: number): void => {
      module.begin(seed, episode);
      heartbeat();
    };
    const policy = { ...searchPolicyOf(this.agent, own.forSize(size)), begin, heartbeat };
    describeFaults(module, Engine.for(policy), isHint);
    return policy;
  }

  async play(size: Size, seed: number, start: number, end: number): Promise<Games> {
    const policy = this.#policy(size);
    // Finding a call that hangs takes the games one at a time.
    const inLanes = policy.search.depth === 1 && end - start >= LEAST_FOR_LANES && !watcher.tracing;
    const play = (): Games =>
      Engine.for(policy)
        .resize(size)
        .play(inLanes ? "simd" : "scalar", seed, start, end);
    const atOnce = !this.own.isAsync && this.own.attempt(play);
    if (atOnce) return atOnce;

    const games = newGames(end - start);
    for (let row = 0; row < end - start; row++) {
      for await (const { state } of this.turns(size, seed, start + row)) {
        if (!state.over) continue;
        [games.score[row], games.moves[row]] = [state.score, state.moves];
        games.highestTile[row] = Math.max(...state.board.flat());
      }
    }
    return games;
  }

  async *turns(size: Size, seed: number, episode: number): AsyncGenerator<GameStep> {
    const policy = this.#policy(size);
    policy.begin!(seed, episode);
    let turn: GameStep = { state: new GameState(size, seed, episode) };
    do {
      yield turn;
      // On a copy, since a search that is repeated must break its tie with the same draw.
      const before = turn.state;
      turn = await this.own.complete(() => {
        const state = new GameState(before);
        return { move: state.ask(policy), state };
      });
    } while (turn.move && turn.state.play(turn.move));
  }

  hint(board: ReadonlyBoard): Hint | Promise<Hint> {
    const policy = this.#policy({ rows: board.length, columns: board[0].length }, true);
    policy.begin!(0, 0);
    return this.own.complete(() => hintFrom(policy, board));
  }
}

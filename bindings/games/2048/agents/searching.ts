// A general agent, which knows the game only through its plain rules.

import type { Agent } from "../../../agents/agent.js";
import { generalAgent } from "../../../agents/search/general.js";
import { generalKind } from "../../../agents/search/kinds.js";
import { heartbeat } from "../../../agents/watch.js";
import type { AgentConfig, AgentKind } from "../../../core/game.js";
import type { Settings } from "../../../core/values.js";
import { AgentPlaythrough } from "../../../rules/agent-playthrough.js";
import { type Definition, ScriptRules } from "../../../rules/script.js";
import { newGames } from "../kernel/instance.js";
import type { Games, Size } from "../kernel/types.js";
import { MOVES, type Move, type ReadonlyBoard } from "../rules/board.js";
import { rules, type State } from "../rules/definition.js";
import { GameState } from "../rules/state.js";
import type { AgentHint, ReadyAgent, GameStep } from "./ready.js";

function general(name: string, defaults: Settings): AgentKind {
  const { description, parameters } = generalKind(name, defaults);
  const { heuristic: _forOwnGames, ...rest } = parameters;
  return { description, parameters: rest, episodes: 20 };
}

/** They are far slower than the kernel's own agents, so their budgets are small. */
export const SEARCHING_AGENTS: Record<string, AgentKind> = {
  mcts: general("mcts", { iterations: 50 }),
  minimax: general("minimax", { depth: 2, samples: 20 }),
};

export function playthroughOf(size: Size, Rules = ScriptRules): AgentPlaythrough {
  const options = { ...size };
  return new AgentPlaythrough(
    new Rules(rules as unknown as Definition, options, heartbeat),
    options,
  );
}

export function writeRow(games: Games, row: number, { state, length }: AgentPlaythrough): void {
  const { score, board } = state as State;
  [games.score[row], games.moves[row]] = [score, length];
  games.highestTile[row] = Math.max(...board.flat());
}

export class SearchingAgent implements ReadyAgent {
  constructor(private readonly config: AgentConfig) {}

  #begin(size: Size, seed: number, episode: number, state?: State): [AgentPlaythrough, Agent] {
    const game = playthroughOf(size);
    game.start(seed, episode, state);
    return [game, generalAgent(game.rules, this.config.name, this.config.parameters)];
  }

  async play(size: Size, seed: number, start: number, end: number): Promise<Games> {
    const games = newGames(end - start);
    for (let row = 0; row < end - start; row++) {
      const [game, agent] = this.#begin(size, seed, start + row);
      await game.playOut([agent]);
      writeRow(games, row, game);
    }
    return games;
  }

  async *turns(size: Size, seed: number, episode: number): AsyncGenerator<GameStep> {
    const [game, agent] = this.#begin(size, seed, episode);
    const state = new GameState(size, seed, episode);
    yield { state };
    while (!game.isOver) {
      const move = (await agent.move(game.turnOf())) as Move;
      game.choose(game.legal.indexOf(move));
      state.play(move);
      yield { move, state };
    }
  }

  async hint(board: ReadonlyBoard): Promise<AgentHint> {
    const size = { rows: board.length, columns: board[0].length };
    const [game, agent] = this.#begin(size, 0, 0, {
      board: board.map((row) => [...row]),
      score: 0,
    });
    if (game.isOver) return { move: null, values: null };
    const { move, values } = await agent.assess!(game.turnOf());
    const valueOf = (each: Move): number | null =>
      values.find((v) => v.move === each)?.value ?? null;
    const byMove = Object.fromEntries(MOVES.map((each) => [each, valueOf(each)]));
    return { move, values: byMove } as AgentHint;
  }
}

// Users' code can break the rule that an episode repeats. So each run plays a sample of it twice.

import { moduleOf, runsUsersCode } from "../agents/kinds.js";
import { type AgentRows, type Executor, shardOf } from "../experiment/schedule.js";
import { joinRows, sliceRows } from "../core/columns.js";
import { InputError, quote } from "../core/errors.js";
import {
  AGENT_ERROR,
  type Game,
  type LabelledAgent,
  OPPONENT_ERROR,
  type Setup,
} from "../core/game.js";
import type { Columns } from "../core/types.js";

const SAMPLE_SHARE = 0.04;
const [LEAST_SAMPLE, LARGEST_SAMPLE] = [2, 50];

/** In a shorter run, a second play would be a large part of the work. */
const FEWEST_CHECKED = 10;

const lengthOf = (columns: Columns): number => Object.values(columns)[0].length;

/** The first cell, times aside, that is not the same in a second play of these episodes. */
export function firstDifference(
  game: Game,
  first: Columns,
  second: Columns,
  start = 0,
): string | undefined {
  const names = Object.keys(game.columns).filter((name) => name !== game.clock);
  for (let row = 0; row < lengthOf(second); row++) {
    const name = names.find((each) => !Object.is(first[each][row], second[each][row]));
    if (!name) continue;
    return `in episode ${start + row}, ${name} was ${quote(first[name][row])} and then ${quote(second[name][row])}`;
  }
  return undefined;
}

/** The files whose code takes part in an agent's episodes. */
export function codeOf({ game, inputs, opponents = [] }: Setup, agent: LabelledAgent): string {
  const code = [
    ...(agent.pairing?.agents ?? [agent, ...opponents]).map((each) => moduleOf(game, each, inputs)),
    inputs[game.name],
  ];
  const sources = code.flatMap((input) => input?.source ?? []);
  return [...new Set(sources)].join(" or ");
}

function usesClock(agent: LabelledAgent, { opponents = [] }: Setup): boolean {
  return (agent.pairing?.agents ?? [agent, ...opponents]).some(({ parameters }) => parameters.ms);
}

export class RepeatCheck {
  readonly #samples = new Map<LabelledAgent, Columns[]>();
  readonly #covered = new Set<LabelledAgent>();

  constructor(private readonly setup: Setup) {}

  add({ agent, start, columns }: AgentRows): void {
    const { game, moveTime } = this.setup;
    if (start >= LARGEST_SAMPLE || !runsUsersCode(game, agent)) return;
    // Nobody expects these to repeat.
    if (game.isReferee || moveTime || usesClock(agent, this.setup)) return;
    // In a league, one pairing of each agent shows whether it repeats.
    if (agent.pairing && !this.#samples.has(agent)) {
      const { agents } = agent.pairing;
      if (agents.every((each) => this.#covered.has(each))) return;
      for (const each of agents) this.#covered.add(each);
    }
    this.#samples.set(agent, [
      ...(this.#samples.get(agent) ?? []),
      sliceRows(columns, 0, LARGEST_SAMPLE),
    ]);
  }

  /** `episodes` gives the number that an agent has played. */
  async warnings(
    executor: Executor,
    episodes: (agent: LabelledAgent) => number,
  ): Promise<string[]> {
    const problems = new Map<string, string>();
    const agents = [...this.#samples.keys()];
    const found = await Promise.all(
      agents.map((agent) => this.#replay(executor, agent, episodes(agent))),
    );
    for (const [i, problem] of found.entries()) {
      const code = codeOf(this.setup, agents[i]);
      if (problem && !problems.has(code)) problems.set(code, problem);
    }
    return [...problems].map(
      ([code, problem]) =>
        `${code} does not repeat: ${problem}. Another run will give other rows. Leave out Math.random and the clock (rules and move get a random of their own), and keep nothing between episodes`,
    );
  }

  async #replay(
    executor: Executor,
    agent: LabelledAgent,
    played: number,
  ): Promise<string | undefined> {
    const sample = joinRows(this.#samples.get(agent)!);
    if (played < FEWEST_CHECKED) return undefined;
    const wanted = Math.min(
      Math.max(Math.ceil(SAMPLE_SHARE * played), LEAST_SAMPLE),
      LARGEST_SAMPLE,
    );
    // A forfeit may have been a timeout, which is slow to repeat.
    const forfeits = [AGENT_ERROR, OPPONENT_ERROR].map(
      (name) => (sample[name] as string[] | undefined)?.findIndex(Boolean) ?? -1,
    );
    const end = Math.min(wanted, lengthOf(sample), ...forfeits.filter((row) => row >= 0));
    if (end === 0) return undefined;
    try {
      const { columns } = await executor.play(shardOf(this.setup, [agent], { start: 0, end }));
      return firstDifference(this.setup.game, sample, columns[0]);
    } catch (error) {
      if (error instanceof InputError) return `a second play failed (${error.message})`;
      throw error;
    }
  }
}

// Decides which stored episodes keep their moves. Most can be replayed by playing them again, but
// not those of a program, those under a clock, or those of a module that does not repeat.

import { isProgram, moduleOf, runsUsersCode } from "../agents/kinds.js";
import { InputError } from "../core/errors.js";
import { type Game, type Played, RECORD, type Shard } from "../core/game.js";

/** A module is recorded for at least this many episodes, and then a shard is played twice. */
const TRIAL_EPISODES = 20;
const MOST_REPLAYED = 50;

export class Recorder {
  /** By line-up: the number of episodes of its trial so far, or the trial's result. */
  readonly #trials = new Map<string, number | "repeats" | "varies" | "running">();

  constructor(
    private readonly game: Game,
    private readonly executor: { play(shard: Shard): Promise<Played> },
  ) {}

  async play(shard: Shard): Promise<Played> {
    const { game, executor } = this;
    const { agents, opponents = [], inputs, moveTime, start, end } = shard;
    const all = [...agents, ...opponents];
    const code = [inputs[game.name], ...all.map((agent) => moduleOf(game, agent, inputs))];
    const varies =
      moveTime ||
      all.some(({ parameters }) => parameters.ms) ||
      code.some((input) => input && isProgram(input));
    const key = JSON.stringify(all);
    const isPure =
      !all.some((agent) => runsUsersCode(game, agent)) || this.#trials.get(key) === "repeats";
    if (!varies && isPure) return executor.play(shard);

    const played = await executor.play({ ...shard, recording: true });
    const trial = this.#trials.get(key) ?? 0;
    if (varies || typeof trial !== "number") return played;
    this.#trials.set(key, trial < TRIAL_EPISODES ? trial + end - start : "running");
    if (trial >= TRIAL_EPISODES) this.#trials.set(key, await this.#playAgain(shard, played));
    return played;
  }

  async #playAgain(shard: Shard, { columns }: Played): Promise<"repeats" | "varies"> {
    const end = Math.min(shard.end, shard.start + MOST_REPLAYED);
    try {
      const again = await this.executor.play({ ...shard, end, recording: true });
      const isSame = again.columns.every(({ [RECORD]: records }, agent) =>
        (records as string[]).every((record, row) => record === columns[agent][RECORD][row]),
      );
      return isSame ? "repeats" : "varies";
    } catch (error) {
      if (error instanceof InputError) return "varies";
      throw error;
    }
  }
}

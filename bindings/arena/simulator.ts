// A game in episode form: the user's simulator plays the whole episode, and calls the agent itself.

import { MODULE_AGENT } from "../agents/kinds.js";
import { loadCode } from "../agents/load.js";
import type { Exports } from "../agents/transports/transport.js";
import type { UserCode } from "../agents/user-code.js";
import { AgentError, faultAt, type Place, watcher } from "../agents/watch.js";
import { columnsOf, type Row, withRecord } from "../core/columns.js";
import { findName, within } from "../core/errors.js";
import { type AgentConfig, type Episode, RECORD, type Shard } from "../core/game.js";
import { AGENT_STREAM, GAME_STREAM, quickStream } from "../core/random.js";
import { isRecord, type Settings } from "../core/values.js";
import { describeThrown } from "../core/thrown.js";
import type { EpisodeGame } from "../rules/definition.js";
import { type Description, scoreRange } from "./description.js";
import type { Form } from "./form.js";
import { watchForImpurity } from "../rules/impurity.js";
import { type Loaded, loadPartOf } from "./load.js";
import { checkResult, typesIn } from "./results.js";

type Definition = EpisodeGame<Settings>;
type Game = Loaded<Definition>;
type Context = Omit<Episode, "episode" | "agent">;

/** A simulator and its own agents may share variables, so each such agent brings its own simulator. */
const simulators = new WeakMap<object, Definition>();

class Simulation {
  #episode = 0;
  /** Answers of the agent's that the simulator has yet to get. */
  #pending = 0;
  readonly #face: Exports;
  readonly #options: Settings;

  private constructor(
    private readonly game: Game,
    private readonly agent: AgentConfig,
    private readonly module: UserCode,
    private readonly context: Context,
  ) {
    module.position = () => `episode ${this.#episode}`;
    this.#options = Object.freeze({ ...context.options });
    const { exports } = module.transport;
    this.#face = exports ? this.#blaming(exports) : this.#remote();
  }

  static async of(game: Game, agent: AgentConfig, context: Context): Promise<Simulation> {
    const lineup = { ...context, agent };
    if (agent.name === MODULE_AGENT) {
      const module = await loadCode(lineup, agent.parameters.file);
      if (module.transport.kind === "wasm") module.form();
      return new Simulation(game, agent, module, context);
    }
    const module = await loadPartOf(game, lineup, {}, (definition) => {
      simulators.set(definition.agents![agent.name], definition);
      return definition.agents![agent.name];
    });
    const definition = simulators.get(module.transport.exports!)!;
    return new Simulation({ ...game, definition }, agent, module, context);
  }

  #counted(answer: Promise<unknown>): Promise<unknown> {
    this.#pending++;
    return answer.finally(() => this.#pending--);
  }

  /** The agent's exports, of which each function takes the blame for what it throws. */
  #blaming(exports: Exports): Exports {
    const blame = (thrown: unknown): never => this.module.refuse(describeThrown(thrown));
    const apply = (target: () => unknown, _: unknown, values: unknown[]): unknown => {
      try {
        const answer = Reflect.apply(target, exports, values);
        return answer instanceof Promise ? this.#counted(answer.catch(blame)) : answer;
      } catch (thrown) {
        return blame(thrown);
      }
    };
    const entries = Object.entries(exports).map(([name, value]) => [
      name,
      typeof value === "function" ? new Proxy(value as () => unknown, { apply }) : value,
    ]);
    return Object.assign(Object.create(exports), Object.fromEntries(entries));
  }

  /** A program has every function. It gets one call at a time. */
  #remote(): Exports {
    let last: Promise<unknown> = Promise.resolve();
    const get = (_: object, name: string | symbol): unknown => {
      if (typeof name !== "string" || name === "then") return undefined;
      return (input: unknown) => {
        const ask = (): unknown =>
          this.module.ask(name, isRecord(input) ? { ...input } : { input });
        // The simulator goes on after the answer, and may hang too.
        const answer = last.then(ask, ask).finally(() => watcher.enter(this.#place));
        return (last = this.#counted(answer));
      };
    };
    return new Proxy({}, { get });
  }

  readonly #place = (): Place => {
    const [agent, episode] = [this.agent, this.#episode];
    const text = `${this.game.name} with agent ${this.module.name}, episode ${episode}`;
    // If the episode hangs, a user's agent is the likelier cause.
    return agent.name === MODULE_AGENT ? { text, blame: { agent, episode } } : { text };
  };

  readonly refuse = (problem: string): never => {
    throw faultAt({ text: this.#place().text }, problem);
  };

  /** What the simulator returns. It is a promise only if that is async. */
  play(episode: number): unknown {
    const { seed } = this.context;
    this.#episode = episode;
    this.#pending = 0;
    this.module.begin(seed, episode);
    watcher.suspect(this.#place);
    watcher.enter(this.#place);
    let result;
    try {
      result = this.game.definition.episode({
        agent: this.#face,
        parameters: this.module.parameters,
        options: this.#options,
        random: quickStream(seed, episode, GAME_STREAM),
        agentRandom: quickStream(seed, episode, AGENT_STREAM),
        episode,
      });
    } catch (thrown) {
      this.#fail(thrown);
    }
    return result instanceof Promise ? result.then(this.#end, this.#fail) : this.#end(result);
  }

  readonly #end = (result: unknown): unknown => {
    watcher.leave();
    return this.#pending > 0
      ? this.refuse("must await the answers of an agent that is async or a program")
      : result;
  };

  readonly #fail = (thrown: unknown): never => {
    watcher.leave();
    if (thrown instanceof AgentError) throw thrown;
    return this.refuse(describeThrown(thrown));
  };
}

async function playStrictly(simulation: Simulation, episode: number): Promise<unknown> {
  const stop = watchForImpurity();
  let result, impurity;
  try {
    result = await simulation.play(episode);
  } finally {
    impurity = stop();
  }
  return impurity ? simulation.refuse(impurity) : result;
}

async function play(
  game: Game,
  agent: AgentConfig,
  shard: Shard,
  isStrict?: boolean,
): ReturnType<Form<Definition>["play"]> {
  const simulation = await Simulation.of(game, agent, shard);
  const { columns: types } = game.description;
  const [low, high] = scoreRange(game.description);
  const [first] = Object.keys(types);
  const rows = [];
  for (let episode = shard.start; episode < shard.end; episode++) {
    const played = isStrict ? playStrictly(simulation, episode) : simulation.play(episode);
    // A simulator may reuse its result.
    const row = {
      ...checkResult(played instanceof Promise ? await played : played, types, simulation.refuse),
    };
    const value = Number(row[first] ?? NaN);
    if (value < low || value > high)
      simulation.refuse(`returned ${value} for ${first}, outside its range, ${low} to ${high}`);
    for (const name in row) row[name] ??= NaN;
    // It has no moves to keep: its row is all that there is to replay.
    if (shard.recording) row[RECORD] = "[]";
    rows.push(row);
  }
  return columnsOf(withRecord(types, shard), rows as Row<typeof types>[]);
}

async function columnTypes(game: Game, shard: Shard): Promise<Description["columns"]> {
  const simulation = await Simulation.of(game, shard.agents[0], shard);
  const { refuse } = simulation;
  const types = typesIn(await simulation.play(shard.start), [], refuse);
  const names = Object.keys(types);
  if (names.length === 0 || types[names[0]] === "text")
    refuse("must return a number first, which decides the verdict");
  for (const name of game.description.lowerIsBetter) {
    if (names.includes(name)) continue;
    within(`${game.name}: lowerIsBetter`, () =>
      refuse(`returns ${findName("key", name, names)}, not ${name}`),
    );
  }
  return types;
}

/** A simulator shows no steps: its replay is its row. */
export const episodeForm: Form<Definition> = {
  survey: async (game, shard) => ({ columns: await columnTypes(game, shard) }),
  play,
  replay: async () => [],
};

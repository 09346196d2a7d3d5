// A tuning from start to end: the search, and then the confirmation.

import { CONDITIONS } from "../experiment/conditions.js";
import { specOf } from "../experiment/labels.js";
import { NO_STORE, type Store } from "../experiment/schedule.js";
import { InputError, quote } from "../core/errors.js";
import type { Setup } from "../core/game.js";
import type { FileReader } from "../core/inputs.js";
import { byName, isRecord, type Settings } from "../core/values.js";
import type { Experiment } from "../core/types.js";
import { chooseExecutor } from "../runner/executor.js";
import { prepare } from "../runner/prepare.js";
import { resultOf, runSetup, type RunSetupOptions } from "../runner/run.js";
import type { Findings } from "../stats/findings.js";
import { plural } from "../stats/format.js";
import { confirmationOf, type Plan, planTuning } from "./plan.js";
import { type Journal, search, type SearchOptions } from "./search.js";
import { shareOfRange } from "./space.js";
import type { TuneOptions, TuneResult, Tuning, TuningGeneration } from "./types.js";

/** Where a tuning is kept, so that it can be resumed. */
export interface TuningStore {
  journal?: Journal;
  /** Lends `play` the store of the confirmation's rows. */
  confirming(setup: Setup, play: (store: Store) => Promise<Findings>): Promise<Findings>;
}

export interface Outcome {
  result: TuneResult;
  /** The confirmation. */
  setup: Setup;
  findings: Findings;
}

const FIELDS = [
  "game",
  "options",
  "agent",
  "opponents",
  "parameters",
  "episodes",
  "seed",
  ...CONDITIONS,
];
/** As a share of the range. Noise keeps a search from settling exactly on a bound. */
const NEAR_BOUND = 0.02;

/** Checks the arguments of `tune()`. */
export async function prepareTuning(
  tuning: Tuning,
  options: TuneOptions,
  otherFiles?: FileReader,
): Promise<Plan> {
  if (!isRecord(tuning)) {
    throw new InputError(`a tuning is an object with a game and an agent, not ${quote(tuning)}`);
  }
  const { agent, parameters, ...rest } = byName("field", Object.entries(tuning), FIELDS);
  if (agent === undefined) throw new InputError("the tuning names no agent");
  if (isRecord(options) && "onRows" in options) {
    throw new InputError("tune() gives no rows: run() the experiment of its confirmation");
  }
  const [setup] = await prepare(
    { ...rest, agents: [agent] } as unknown as Experiment,
    options,
    otherFiles,
  );
  return planTuning(setup, parameters, rest.episodes !== undefined);
}

function boundWarnings({ domains }: Plan, values: Settings): string[] {
  return Object.entries(domains).flatMap(([name, domain]) => {
    if ("choices" in domain) return [];
    const value = values[name] as number;
    const share = shareOfRange(domain, value);
    if (Math.min(share, 1 - share) > NEAR_BOUND) return [];
    const [side, bound] = share < 0.5 ? ["lower", domain.min] : ["upper", domain.max];
    const where = value === bound ? "on" : `at ${value}, close to`;
    return `${name} ended ${where} its ${side} bound, ${bound}: a better value may lie beyond it`;
  });
}

function lossWarnings(generations: TuningGeneration[]): string[] {
  const lost = generations.reduce((sum, generation) => sum + generation.lost, 0);
  if (lost === 0) return [];
  const played = plural(generations.at(-1)!.episodes, "episode");
  return [
    `${lost.toLocaleString("en-US")} of the search's ${played} were lost or had no value; candidates that lost fewer ranked higher`,
  ];
}

export function outcomeOf(
  plan: Plan,
  generations: TuningGeneration[],
  { setup, findings }: Omit<Outcome, "result">,
  warnings: string[] = [],
): Outcome {
  const [{ parameters }, [tuned]] = [generations.at(-1)!, setup.agents];
  const result = {
    parameters,
    agent: specOf(tuned),
    improved: findings.summary.best === tuned.label,
    confirmation: resultOf(setup, findings, warnings),
    generations,
    warnings: [...warnings, ...lossWarnings(generations), ...boundWarnings(plan, parameters)],
  };
  return { result, setup, findings };
}

export async function runTuning(
  plan: Plan,
  options: RunSetupOptions & Pick<SearchOptions, "onGeneration">,
  store?: TuningStore,
): Promise<Outcome> {
  const { signal, onProgress } = options;
  const total = plan.setup.episodes;
  const executor = options.executor ?? (await chooseExecutor(plan.setup, NO_STORE, options));
  try {
    const onEpisodes = (done: number): void => onProgress?.({ done, total });
    const generations = await search(plan, {
      executor,
      signal,
      onEpisodes,
      onGeneration: options.onGeneration,
      journal: store?.journal,
    });
    const { parameters } = generations.at(-1)!;
    const setup = confirmationOf(plan, parameters);
    const warnings = setup.game.check?.(setup) ?? [];
    const confirming: RunSetupOptions = {
      executor,
      signal,
      onPace: ({ done }) => onEpisodes(plan.searching + done),
      warn: (warning) => warnings.push(warning),
    };
    const confirm = (rows?: Store): Promise<Findings> => runSetup(setup, confirming, rows);
    const findings = await (store ? store.confirming(setup, confirm) : confirm());
    return outcomeOf(plan, generations, { setup, findings }, warnings);
  } finally {
    if (executor !== options.executor) await executor.close();
  }
}

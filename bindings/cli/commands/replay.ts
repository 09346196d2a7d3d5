import { runsUsersCode } from "../../agents/kinds.js";
import { stepsOn } from "../../executors/replay.js";
import { findAgent } from "../../experiment/agents.js";
import { NO_STORE, shardOf } from "../../experiment/schedule.js";
import {
  AGENT_ERROR,
  conditionsOf,
  type LabelledAgent,
  OPPONENT_ERROR,
  type Steps,
} from "../../core/game.js";
import { check, wholeNumber } from "../../core/settings.js";
import type { Columns } from "../../core/types.js";
import { printAll, warn } from "../../node/output.js";
import { cell } from "../../report/csv.js";
import { chooseExecutor } from "../../runner/executor.js";
import { codeOf, firstDifference } from "../../runner/repeatability.js";
import { finishedEpisodes, openRun, type StoredRun } from "../../store/open.js";
import { storedRows } from "../../store/read.js";

interface Flags {
  agent: string;
  episode: string;
  timeout?: string;
  json?: boolean;
}

async function* asText(row: object, steps: Steps): AsyncGenerator<string> {
  for await (const { text } of steps) yield `${text}\n\n`;
  for (const [name, value] of Object.entries(row)) yield `${name}: ${value ?? "none"}\n`;
}

/** Written step by step, since a game on a large board has millions. */
async function* asJson(
  { steps: column, ...row }: Record<string, unknown>,
  steps: Steps,
): AsyncGenerator<string> {
  // Only a simulator can have a column of that name, and it has no steps.
  if (column !== undefined) return yield `${JSON.stringify({ ...row, steps: column })}\n`;
  yield `${JSON.stringify(row).slice(0, -1)},"steps":[`;
  let separator = "\n";
  for await (const { data } of steps) {
    yield separator + JSON.stringify(data);
    separator = ",\n";
  }
  yield "\n]}\n";
}

async function warnIfOther(
  run: StoredRun,
  agent: LabelledAgent,
  episode: number,
  replayed: Columns,
): Promise<void> {
  if (episode >= finishedEpisodes(run, agent)) return;
  for await (const { columns } of storedRows(run, agent, { start: episode, end: episode + 1 })) {
    const difference = firstDifference(run.setup.game, columns, replayed, episode);
    const cause = codeOf(run.setup, agent) || agent.label;
    if (difference)
      warn(`this replay differs from the stored row: ${difference}. ${cause} does not repeat`);
  }
}

export async function replay(folder: string, flags: Flags): Promise<void> {
  const run = await openRun(folder);
  const { setup } = run;
  const { game, options, seed, inputs, opponents } = setup;
  const agent = findAgent(setup, flags.agent);
  const episode = check("the episode", wholeNumber(0, setup.episodes - 1), flags.episode);
  const alone = { ...setup, agents: [agent], episodes: 1 };
  const executor = await chooseExecutor(alone, NO_STORE, { workers: 1, timeout: flags.timeout });
  try {
    const shard = shardOf(setup, [agent], { start: episode, end: episode + 1 });
    // A thread would not know that the game's rules have changed since the run.
    if (!run.canPlay) await game.play(shard);
    const [columns] = (await executor.play(shard)).columns;
    const cells = Object.entries(game.columns).map(([name, type]) => [
      name,
      cell(columns[name][0], type),
    ]);
    const row = { agent: agent.label, episode, ...Object.fromEntries(cells) };
    const subject = { options, seed, inputs, agent, opponents, episode, ...conditionsOf(setup) };
    const isForfeit = row[AGENT_ERROR] || row[OPPONENT_ERROR];
    const steps = isForfeit
      ? []
      : runsUsersCode(game, agent)
        ? stepsOn(executor, subject)
        : await game.replay(subject);
    await printAll(flags.json ? asJson(row, steps) : asText(row, steps));
    await warnIfOther(run, agent, episode, columns);
  } finally {
    await executor.close();
  }
}

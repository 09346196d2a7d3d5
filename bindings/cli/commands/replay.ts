import { checkTimeout, executorFor, poolFor } from "../../run.js";
import { findAgent } from "../../experiment/agents.js";
import type { Step } from "../../game/game.js";
import { runsUsersCode } from "../../agents/modules.js";
import { check, wholeNumber } from "../../game/settings.js";
import { cell } from "../../report/csv.js";
import { printAll } from "../../node/output.js";
import { openRun } from "../../store/open.js";

interface Flags {
  agent: string;
  episode: string;
  timeout?: string;
  json?: boolean;
}

function* asText(row: object, steps: Iterable<Step>): Generator<string> {
  for (const { text } of steps) yield `${text}\n\n`;
  for (const [name, value] of Object.entries(row)) yield `${name}: ${value ?? "none"}\n`;
}

/** Written step by step, since a game on a large board has millions. */
function* asJson(row: object, steps: Iterable<Step>): Generator<string> {
  yield `${JSON.stringify(row).slice(0, -1)},"steps":[`;
  let separator = "\n";
  for (const { data } of steps) {
    yield separator + JSON.stringify(data);
    separator = ",\n";
  }
  yield "\n]}\n";
}

export async function replay(folder: string, flags: Flags): Promise<void> {
  const { game, options, agents, episodes, seed, inputs } = (await openRun(folder)).setup;
  const agent = findAgent(game, agents, flags.agent);
  const episode = check("the episode", wholeNumber(0, episodes - 1), flags.episode);
  const shard = { options, seed, inputs, agents: [agent], start: episode, end: episode + 1 };
  // A module is tried on a thread first, where it can be stopped if it hangs.
  const timeout = checkTimeout(flags.timeout);
  const executor = await (runsUsersCode(game, agent)
    ? poolFor(game, 1, timeout)
    : executorFor(game, 1));
  const [columns] = (await executor.play(shard).finally(executor.close)).columns;
  const cells = Object.entries(game.columns).map(([name, type]) => [
    name,
    cell(columns[name][0], type),
  ]);
  const row = { agent: agent.label, episode, ...Object.fromEntries(cells) };
  const steps = await game.replay({ options, seed, inputs, agent, episode });
  await printAll(flags.json ? asJson(row, steps) : asText(row, steps));
}

import { printable } from "../../core/errors.js";
import type { Steps } from "../../core/game.js";
import { check, wholeNumber } from "../../core/settings.js";
import { findAgent, findSide } from "../../experiment/agents.js";
import { printAll } from "../../node/output.js";
import { cell } from "../../report/csv.js";
import { withEpisode } from "../../store/episode.js";
import { openRun } from "../../store/open.js";
import { runOfSide } from "../../store/read.js";

interface Flags {
  agent: string;
  opponent?: string;
  episode: string;
  timeout?: string;
  json?: boolean;
}

async function* asText(row: object, steps: Steps): AsyncGenerator<string> {
  for await (const { text } of steps) yield printable(`${text}\n\n`);
  for (const [name, value] of Object.entries(row)) yield printable(`${name}: ${value ?? "none"}\n`);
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

export async function replay(folder: string, flags: Flags): Promise<void> {
  const whole = await openRun(folder);
  const agent = findAgent(whole.setup, flags.agent);
  const run = runOfSide(whole, findSide(whole.setup, agent, flags.opponent));
  const episode = check("the episode", wholeNumber(0, run.setup.episodes - 1), flags.episode);
  await withEpisode(run, agent, episode, flags.timeout, async ({ columns, steps }) => {
    const cells = Object.entries(run.setup.game.columns).map(([name, type]) => [
      name,
      cell(columns[name][0], type),
    ]);
    const row = { agent: agent.label, episode, ...Object.fromEntries(cells) };
    await printAll(flags.json ? asJson(row, steps) : asText(row, steps));
  });
}

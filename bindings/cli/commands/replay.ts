import { InputError, printable, quote } from "../../core/errors.js";
import type { Steps } from "../../core/game.js";
import { check, wholeNumber } from "../../core/settings.js";
import { findAgent, findSide } from "../../experiment/agents.js";
import { compactSpecs } from "../../experiment/labels.js";
import { type Side, sidesOfAgent } from "../../experiment/pairings.js";
import { print, printAll } from "../../node/output.js";
import { cell } from "../../report/csv.js";
import type { ViewingThread } from "../../runner/viewing.js";
import { withEpisode } from "../../store/episode.js";
import { openRun, type StoredRun } from "../../store/open.js";
import { runOfSide } from "../../store/read.js";
import { notableIn } from "../../store/worst-games.js";
import { reviewAsData, reviewerFor, summary, withComments } from "../reviewing.js";

interface Flags {
  agent?: string;
  opponent?: string;
  episode: string;
  review?: string;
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

/** In a league, `best` and `worst` are over all rivals, unless one is named. */
async function findEpisode(
  whole: StoredRun,
  flags: Flags,
): Promise<{ side: Side; episode: number }> {
  const { setup } = whole;
  if (flags.agent === undefined && setup.agents.length > 1) {
    throw new InputError(
      `name one of the run's agents with --agent: ${compactSpecs(setup.agents).join(" ")}`,
    );
  }
  const agent = flags.agent === undefined ? setup.agents[0] : findAgent(setup, flags.agent);
  const side = findSide(setup, agent, flags.opponent);
  const end = flags.episode.trim().toLowerCase();
  if (/^\W*\d/.test(end)) {
    return { side, episode: check("the episode", wholeNumber(0, setup.episodes - 1), end) };
  }
  if (end !== "best" && end !== "worst") {
    throw new InputError(
      `the episode must be a number, best or worst, not ${quote(flags.episode)}`,
    );
  }
  const sides = flags.opponent === undefined ? sidesOfAgent(setup, agent) : [side];
  const [found] = (
    await notableIn(
      whole,
      sides.map(({ entry }) => entry),
    )
  ).of(agent, end);
  if (!found) throw new InputError(`${agent.label} has no episode with a result`);
  return found;
}

export async function replay(folder: string, flags: Flags): Promise<void> {
  const whole = await openRun(folder);
  const { side, episode: number } = await findEpisode(whole, flags);
  const [run, { agent, opponent }] = [runOfSide(whole, side), side];
  const reviewer =
    flags.review === undefined
      ? undefined
      : await reviewerFor(run.setup, flags.review, flags.timeout);
  await withEpisode(
    run,
    agent,
    number,
    flags.timeout,
    async ({ columns, steps, episode, executor }) => {
      const cells = Object.entries(run.setup.game.columns).map(([name, type]) => [
        name,
        cell(columns[name][0], type),
      ]);
      const row = {
        agent: agent.label,
        ...(opponent && { opponent }),
        episode: number,
        ...Object.fromEntries(cells),
      };
      const review = await reviewer?.(executor as ViewingThread, episode);
      if (flags.json)
        return printAll(asJson({ ...row, ...(review && { review: reviewAsData(review) }) }, steps));
      await printAll(asText(row, review ? withComments(steps, review) : steps));
      if (review) print(printable(`\n${summary(review)}`));
    },
  );
}

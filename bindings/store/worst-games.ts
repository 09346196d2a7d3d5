// worst-games.json: pictures of each agent's worst games. A run draws them when it ends, since a
// report starts none of the user's code. Each is found by a hash of all that its games depend on.

import { join } from "node:path";
import * as z from "zod/mini";
import { InputError } from "../core/errors.js";
import type { LabelledAgent } from "../core/game.js";
import { hashOf } from "../core/inputs.js";
import { entriesOf, setupOfSide } from "../experiment/pairings.js";
import { NO_STORE } from "../experiment/schedule.js";
import { writeWhole } from "../node/files.js";
import { warn } from "../node/output.js";
import type { WorstEpisodes } from "../report/worst.js";
import { chooseExecutor } from "../runner/executor.js";
import { filmsOf, type Notable, NotableEpisodes, toFilm } from "../runner/notable.js";
import { rulesIn } from "../runner/viewing.js";
import { finishedEpisodes, openRun, type StoredRun } from "./open.js";
import { storedRows } from "./read.js";
import { readStored } from "./stored-json.js";

const FILE = "worst-games.json";
const FORMAT = 1;
const MOST_AGENTS = 24;
const MOST_CHARACTERS = 2_000_000;

const schema = z.object({
  format: z.literal(FORMAT),
  films: z.record(z.string(), z.array(z.looseObject({}))),
});

type Films = z.infer<typeof schema>["films"];

/** A report and a run can do without them, so their faults are only warnings. */
function warnOf(error: unknown): void {
  if (!(error instanceof InputError)) throw error;
  warn(`the report cannot show all of the worst games: ${error.message}`);
}

function readFilms(folder: string): Films {
  try {
    return readStored(join(folder, FILE), schema, FORMAT)?.films ?? {};
  } catch (error) {
    warnOf(error);
    return {};
  }
}

function keyOf({ setup }: StoredRun, { side, episode, value }: Notable): string {
  const { game, options, seed, opponents } = setupOfSide(setup, side);
  return hashOf(
    JSON.stringify([game.source, options, seed, side.agent, opponents, episode, value]),
  );
}

/** `entries` are those whose rows are read. */
export async function notableIn(
  run: StoredRun,
  entries = entriesOf(run.setup),
): Promise<NotableEpisodes> {
  const notable = new NotableEpisodes(run.setup);
  for (const entry of entries) {
    const range = { start: 0, end: Math.min(finishedEpisodes(run, entry), run.setup.episodes) };
    for await (const { start, columns } of storedRows(run, entry, range))
      notable.add(entry, start, columns);
  }
  return notable;
}

const shownAgents = ({ setup }: StoredRun): LabelledAgent[] => setup.agents.slice(0, MOST_AGENTS);

/** Draws the games that the folder's file lacks. It runs the game's code. */
export async function keepWorstGames(
  folder: string,
  flags: { workers?: unknown; timeout?: unknown },
): Promise<void> {
  const run = await openRun(folder);
  const { setup } = run;
  const wanted = toFilm(setup, await notableIn(run), shownAgents(run));
  const held = readFilms(folder);
  if (wanted.every((each) => keyOf(run, each) in held)) return;
  const executor = await chooseExecutor(setup, NO_STORE, flags);
  const drawn = await Promise.allSettled(
    wanted.map((each) => held[keyOf(run, each)] ?? filmsOf(setup, each, executor)),
  );
  await executor.close();
  const failure = drawn.find((each) => each.status === "rejected");
  if (failure) warnOf(failure.reason);
  let room = MOST_CHARACTERS;
  const entries = drawn.flatMap((each, i) => {
    if (each.status === "rejected") return [];
    room -= JSON.stringify(each.value).length;
    return [[keyOf(run, wanted[i]), room > 0 ? each.value : []]];
  });
  writeWhole(
    join(folder, FILE),
    JSON.stringify({ format: FORMAT, films: Object.fromEntries(entries) }),
  );
}

/** Undefined unless the game has rules. */
export async function worstIn(run: StoredRun): Promise<WorstEpisodes | undefined> {
  if (!rulesIn(run.setup)) return undefined;
  const [notable, held] = [await notableIn(run), readFilms(run.folder)];
  const episodes = shownAgents(run).flatMap((agent) => notable.of(agent, "worst"));
  return { episodes, films: episodes.flatMap((each) => held[keyOf(run, each)] ?? []) };
}

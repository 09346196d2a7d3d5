// The conformance suite for a user's game.

import { isWasm } from "../../agents/kinds.js";
import { stepsOn } from "../../executors/replay.js";
import { type LocalExecutor, shardOf } from "../../experiment/schedule.js";
import { joinRows } from "../../core/columns.js";
import { InputError } from "../../core/errors.js";
import type { Episode, LabelledAgent, Setup } from "../../core/game.js";
import { parseOptions } from "../../core/values.js";
import type { Columns } from "../../core/types.js";
import { writeWhole } from "../../node/files.js";
import { readInput } from "../../node/inputs.js";
import { checkTimeout, poolFor } from "../../runner/executor.js";
import { loadSetup } from "../../runner/prepare.js";
import { codeOf, firstDifference } from "../../runner/repeatability.js";
import { rulesIn, type ViewingThread } from "../../runner/viewing.js";
import { plural } from "../../stats/format.js";
import type { Description } from "../../arena/description.js";
import type { ExperimentFlags } from "../experiment-source.js";
import { print } from "../../node/output.js";

/** Random play meets the most positions for its time, and the other agents get a few episodes. */
const RANDOM_EPISODES = 200;
const OTHER_EPISODES = 20;
const SEARCH_EPISODES = 2;
/** A game of many moves gets fewer episodes, and its searches play only the first moves. */
const RANDOM_MOVES = 10_000;
const SEARCH_MOVES = "20";
const SEARCHERS = ["mcts:iterations=20,rollout=50", "minimax:depth=2,samples=5"];

const FORESIGHT = `Warning: play never calls random, although start does. If the state holds a random generator or a
shuffled deck, every agent sees it, and a search knows all the chances to come. Draw them from
play's random, or hide them with view and sample. If only the opening position is random, all is well.`;

async function setupsFor(game: string, flags: ExperimentFlags): Promise<Setup[]> {
  const load = (
    agents?: string[],
    episodes = OTHER_EPISODES,
    maxMoves = flags.maxMoves,
  ): Promise<Setup> =>
    loadSetup(
      {
        game,
        options: parseOptions(flags.option),
        agents,
        episodes,
        seed: flags.seed,
        maxMoves,
      },
      readInput,
      flags,
    );
  const usual = await load(flags.agent);
  if (!usual.game.tasks?.playStrictly || usual.game.isReferee)
    throw new InputError(
      `check takes 2048 or the path of your own game, such as ./game.ts, not ${game}`,
    );
  if (!usual.game.source) return [usual];
  const { form, agents, canSearch, survey } = usual.inputs[usual.game.name].game as Description;
  if (form === "episode") return [usual];
  const fitting = Math.floor(RANDOM_MOVES / (survey?.meanLength ?? 1));
  const isLong = fitting < RANDOM_EPISODES;
  const setups = [
    await load(["random"], isLong ? Math.max(fitting, OTHER_EPISODES) : RANDOM_EPISODES),
  ];
  if (flags.agent ?? Object.keys(agents).length > 0) setups.push(usual);
  // The game's own agents may have taken these names.
  if (canSearch && !("mcts" in agents || "minimax" in agents))
    setups.push(await load(SEARCHERS, SEARCH_EPISODES, isLong ? SEARCH_MOVES : flags.maxMoves));
  return setups;
}

async function checkAgent(
  setup: Setup,
  agent: LabelledAgent,
  thread: LocalExecutor,
): Promise<void> {
  const { game, episodes, options, seed, inputs, opponents, maxMoves } = setup;
  const [rows] = (await thread.run(
    "playStrictly",
    shardOf(setup, [agent], { start: 0, end: episodes }),
  )) as Columns[];
  const again: Columns[] = [];
  for (let start = Math.min(episodes, OTHER_EPISODES) - 1; start >= 0; start--) {
    again.unshift(
      (await thread.play(shardOf(setup, [agent], { start, end: start + 1 }))).columns[0],
    );
  }
  // A kernel plays a whole shard in another way than single episodes.
  const [together] = (await thread.play(shardOf(setup, [agent], { start: 0, end: again.length })))
    .columns;
  const difference =
    firstDifference(game, rows, joinRows(again)) ?? firstDifference(game, rows, together);
  if (difference) {
    throw new InputError(
      `${codeOf(setup, agent) || game.title} does not repeat with ${agent.label}: ${difference}. Keep nothing from one episode for the next`,
    );
  }
  const first: Episode = { options, seed, inputs, agent, opponents, maxMoves, episode: 0 };
  if (rulesIn(setup)) {
    const viewing = thread as ViewingThread;
    const games = await viewing.run("games", first);
    await viewing.run("drawAll", { ...first, choices: games[0].choices });
    // With its record, the replay below does not play the episode again.
    first.record = JSON.stringify(games);
  }
  for await (const _ of stepsOn(thread, first));
}

async function letsSearchesSeeAhead(setup: Setup, thread: LocalExecutor): Promise<boolean> {
  if (!rulesIn(setup)) return false;
  const shard = shardOf(setup, [setup.agents[0]], { start: 0, end: 1 });
  return (await thread.run("drawsOnlyAtStart", shard)) as boolean;
}

export async function check(game: string, flags: ExperimentFlags): Promise<void> {
  const { out } = flags;
  if (out !== undefined && !(isWasm({ source: game }) && /\.wasm$/i.test(out)))
    throw new InputError("--out takes compiled rules, as in: check game.as.ts --out game.wasm");
  let thread: LocalExecutor | undefined;
  try {
    const setups = await setupsFor(game, flags);
    for (const setup of setups) {
      thread ??= await poolFor(setup.game, 1, checkTimeout(flags.timeout));
      for (const agent of setup.agents) {
        await checkAgent(setup, agent, thread);
        print(`ok  ${plural(setup.episodes, "episode")} of ${agent.label}`);
      }
    }
    print(`\n${game} conforms: no episode broke a rule, and each repeated.`);
    if (await letsSearchesSeeAhead(setups[0], thread!)) print(`\n${FORESIGHT}`);
    if (out) writeWhole(out, setups[0].inputs[setups[0].game.name].files[0].bytes);
  } catch (error) {
    const { position } = error as { position?: string };
    if (position) print(`The position that shows the fault:\n${position}\n`);
    throw error;
  } finally {
    await thread?.close();
  }
}

// Warnings about how a run was asked for.

import type { Setup } from "../core/game.js";
import type { Findings } from "../stats/findings.js";
import { plural } from "../stats/format.js";
import type { AgentSummary } from "../stats/types.js";
import { readManifest } from "../store/manifest.js";
import { checkFolderFor, isFinished, openRun } from "../store/open.js";
import { storedFindings } from "../store/read.js";
import type { Job } from "./playing.js";

const NEAR_TOP = 0.05;

/** Adding episodes until a verdict appears finds false winners. */
export async function secondLook({ setup, folder }: Job): Promise<string[]> {
  const held = folder && readManifest(folder);
  if (!held || setup.until || setup.episodes <= held.episodes) return [];
  checkFolderFor(folder, setup);
  const run = await openRun(folder);
  // A damaged shard is for the run itself to mend.
  const earlier = isFinished(run) && (await storedFindings(run).catch(() => undefined));
  if (!earlier || earlier.summary.best || earlier.summary.comparisons.length === 0) return [];
  return [
    `this run was undecided after ${plural(held.episodes, "episode")}. Looking twice raises the chance of a false winner above 5%; --until known allows for that`,
  ];
}

/** Agents that nearly always beat their opponents cannot be told apart by playing them. */
export function weakOpponents({ game, agents, opponents }: Setup, { summary }: Findings): string[] {
  const [low, high] = game.measures(agents)[0].range ?? [];
  const isNearTop = ({ measures: { score } }: AgentSummary): boolean =>
    high! - score!.mean < NEAR_TOP * (high! - low!);
  if (!opponents || summary.best || !Number.isFinite(high! - low!)) return [];
  if (summary.agents.filter((each) => each.measures.score && isNearTop(each)).length < 2) return [];
  return [
    "the best agents nearly always beat their opponent. To tell them apart, name a stronger --opponent, or none, so that they meet each other",
  ];
}

// `--require`: whether the first agent is shown to be what was required.

import { note } from "../node/output.js";
import { formatNumber, plural } from "../stats/format.js";
import { UNCOMMON_EPISODES } from "../stats/inference/gaps.js";
import { RARE_EPISODES } from "../stats/inference/means.js";
import type { Outcome } from "./jobs.js";

export const NOT_SHOWN_STATUS = 3;

/** Where the verdict alone would not explain the failure. */
function reasonFor({ setup, findings: { gate, summary } }: Outcome): string {
  if (gate!.isTooShort) {
    return ` With no range for its scores, a game needs ${UNCOMMON_EPISODES} episodes to pass a gate, since a rare one could undo any gap.`;
  }
  const same = summary.comparisons.find(({ outcome, exact }) => outcome === "identical" && !exact);
  const isOnlyDoubt = summary.comparisons.every(({ outcome }) => outcome !== "undecided");
  return setup.require === "no-worse" && isOnlyDoubt && same && same.count < RARE_EPISODES
    ? ` The same result in ${plural(same.count, "episode")} does not rule out a rare fault: that takes ${formatNumber(RARE_EPISODES)}, or a margin (--within).`
    : "";
}

/** Says whether it passed, and returns that. */
export function passesGate(outcome: Outcome): boolean {
  const { agents, opponents = [], require, within } = outcome.setup;
  const { isMet } = outcome.findings.gate!;
  const margin = within === undefined ? "" : `, within ${within},`;
  const claim = require === "better" ? "better than" : `no worse${margin} than`;
  const rivals = agents.length > 1 ? agents.slice(1) : opponents;
  const others = rivals.length > 1 ? "the others" : rivals[0].label;
  note(
    isMet
      ? `\nPassed: ${agents[0].label} is shown to be ${claim} ${others}.`
      : `\nFailed: ${agents[0].label} is not shown to be ${claim} ${others}.${reasonFor(outcome)}`,
  );
  return isMet;
}

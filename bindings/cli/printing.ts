// A run's results in the terminal.

import { runsUsersCode } from "../agents/kinds.js";
import { stepsOn } from "../executors/replay.js";
import { AGENT_ERROR, type Step } from "../core/game.js";
import { print, textTable, wrap } from "../node/output.js";
import { resultBlocks } from "../report/results.js";
import { describeRun } from "../report/tables.js";
import { checkTimeout, poolFor } from "../runner/executor.js";
import { plural } from "../stats/format.js";
import type { Outcome } from "./jobs.js";
import type { PlayFlags } from "./playing.js";

const SHOWN_FAILURES = 2;

/** How each agent's first wrong answers ended. */
async function printFailures({ setup, findings }: Outcome, flags: PlayFlags): Promise<void> {
  const { game, options, seed, inputs } = setup;
  if (!game.measures(setup.agents)[0].passOrFail) return;
  for (const [i, agent] of setup.agents.entries()) {
    const { lost } = findings.summary.agents[i];
    if (lost > 0) print(`\n${agent.label} fails in ${plural(lost, "episode")}.`);
    for (const { episode, [AGENT_ERROR]: error } of findings
      .failures(agent.label)
      .slice(0, SHOWN_FAILURES)) {
      const subject = { options, seed, inputs, agent, episode };
      // On a queue, the code may not even run on this machine.
      if (error || (flags.queue && runsUsersCode(game, agent))) continue;
      const thread =
        runsUsersCode(game, agent) && (await poolFor(game, 1, checkTimeout(flags.timeout)));
      let last: Step | undefined;
      try {
        for await (last of thread ? stepsOn(thread, subject) : await game.replay(subject));
      } finally {
        if (thread) await thread.close();
      }
      print(`\n${agent.label}, episode ${episode}. ${last!.text}`);
    }
  }
}

export async function printStudy(outcome: Outcome, flags: PlayFlags): Promise<void> {
  const { setup, findings } = outcome;
  const blocks = resultBlocks(setup, findings.summary);
  const parts = [...blocks, findings.summary.verdict].map((block) =>
    typeof block === "string" ? wrap(block) : textTable(block),
  );
  print([describeRun(setup), ...parts].join("\n\n"));
  await printFailures(outcome, flags);
}

export async function printSweep(outcomes: Outcome[]): Promise<void> {
  const { sweepStudy, sweepTables } = await import("../report/option-sweep.js");
  const { description, verdict } = sweepStudy(outcomes);
  print(`\n${[description, ...sweepTables(outcomes).map(textTable), wrap(verdict)].join("\n\n")}`);
}

import { checkTimeout, checkWorkers, runSetup, resultOf } from "../../run.js";
import type { Store } from "../../experiment/schedule.js";
import type { Setup } from "../../game/game.js";
import { shellWord } from "../../experiment/setup.js";
import { describeRun, standingsTable } from "../../report/tables.js";
import type { Findings } from "../../stats/findings.js";
import { plural } from "../../stats/format.js";
import { interruptible } from "../interrupt.js";
import { thisMachine } from "../../node/machine.js";
import { note, printJson, textTable, warn, withProgress, wrap } from "../../node/output.js";
import { withQueue } from "../../node/queue.js";
import { resumeCommand, writingTo } from "../../store/open.js";
import { type ExperimentFlags, readSetup } from "../experiment-source.js";

interface Flags extends ExperimentFlags {
  workers?: string;
  timeout?: string;
  queue?: string;
  wait?: string;
  out?: string;
  json?: boolean;
}

const SHOWN_FAILURES = 2;

function printStandings(setup: Setup, { summary }: Findings): void {
  const table = textTable(standingsTable(summary, setup.game.measures(setup.agents)[0]));
  console.log([describeRun(setup), table, wrap(summary.verdict)].join("\n\n"));
}

/** How each agent's first failed episodes ended. */
async function printFailures(setup: Setup, { failures, frequencies }: Findings): Promise<void> {
  const [{ column, passOrFail }] = setup.game.measures(setup.agents);
  if (!passOrFail) return;
  for (const agent of setup.agents) {
    const failed = setup.episodes - frequencies(agent.label, column).countAtLeast(1);
    if (failed > 0) console.log(`\n${agent.label} fails in ${plural(failed, "episode")}.`);
    for (const { episode } of failures(agent.label).slice(0, SHOWN_FAILURES)) {
      const steps = [...(await setup.game.replay({ ...setup, agent, episode }))];
      console.log(`\n${agent.label}, episode ${episode}. ${steps.at(-1)!.text}`);
    }
  }
}

export async function run(source: string, flags: Flags): Promise<void> {
  const [setup, home] = await readSetup(source, flags);
  const warnings = setup.game.check?.(setup) ?? [];
  for (const warning of warnings) warn(warning);
  const workers = checkWorkers(flags.workers);
  const timeout = checkTimeout(flags.timeout);
  const folder = flags.out ?? home;
  const advice = folder
    ? `The finished shards are kept; go on with: ${resumeCommand(folder)}`
    : "With --out FOLDER, a run can be resumed.";
  const machine = flags.queue === undefined ? thisMachine() : "The workers of a queue";

  const findings = await withQueue(setup, flags, warn, (executor) =>
    interruptible(advice, (signal) => {
      const play = (store?: Store): Promise<Findings> =>
        withProgress("episodes", (onProgress) =>
          runSetup(setup, { workers, timeout, executor, signal, onProgress }, store),
        );
      return folder === undefined ? play() : writingTo(folder, setup, machine, play);
    }),
  );

  if (flags.json) return printJson(resultOf(setup, findings, warnings));
  printStandings(setup, findings);
  await printFailures(setup, findings);
  if (process.stderr.isTTY) {
    note(
      folder
        ? `\nFor the plots: playout report ${shellWord(folder)}`
        : "\nAdd --out FOLDER to keep the run for a report, a CSV file or replays.",
    );
  }
}

import { join } from "node:path";
import { parseHTML } from "linkedom";
import { shellWord } from "../../agents/transports/command-line.js";
import { InputError } from "../../core/errors.js";
import { thisMachine } from "../../node/machine.js";
import { note, print, printJson, textTable, warn, withProgress, wrap } from "../../node/output.js";
import { writePage } from "../../node/own-files.js";
import { withQueue } from "../../node/queue.js";
import { reportPage } from "../../report/page.js";
import { standingsTable } from "../../report/tables.js";
import { checkTimeout, checkWorkers } from "../../runner/executor.js";
import { plural } from "../../stats/format.js";
import { isFinished, openRun } from "../../store/open.js";
import { storedTuning } from "../../store/stored-tuning.js";
import { readTuning, tuningIn } from "../../store/tuning.js";
import { type Plan, planTuning } from "../../tune/plan.js";
import {
  conclusion,
  describeTuning,
  inBrief,
  tuningStudy,
  valuesTable,
} from "../../tune/report.js";
import { type Outcome, runTuning, type TuningStore } from "../../tune/tune.js";
import { readSetup } from "../experiment-source.js";
import { interruptible } from "../interrupt.js";
import { changesFolder, type PlayFlags } from "../playing.js";

interface Flags extends PlayFlags {
  parameter?: string[];
}

/** The tuning, and its folder if `source` is one. */
async function readPlan(source: string, flags: Flags): Promise<[Plan, string?]> {
  const held = readTuning(source);
  const agent = flags.agent ?? (held && [held.agent]);
  const episodes = flags.episodes ?? held?.episodes.toString();
  const [setup, home] = await readSetup(source, {
    ...flags,
    agent,
    episodes,
    isAgentStored: !flags.agent,
  });
  if (!agent && setup.agents.length > 1)
    throw new InputError("name the agent to tune, with --agent");
  setup.game.check?.(setup);
  const plan = planTuning(setup, flags.parameter ?? held?.parameters, episodes !== undefined);
  return [plan, held && home];
}

function printOutcome(plan: Plan, outcome: Outcome): void {
  const { result, setup, findings } = outcome;
  const standings = standingsTable(findings.summary, setup.game.measures(setup.agents)[0]);
  const rows = standings.rows.map(([agent, ...rest]) => [
    agent === setup.agents[0].label ? "tuned" : "start",
    ...rest,
  ]);
  const paragraphs = [
    describeTuning(plan, result),
    textTable(valuesTable(plan, result)),
    `Confirmation, on ${plural(setup.episodes, "episode")} that the search never saw:`,
    textTable({ ...standings, rows }),
    wrap(inBrief(outcome, findings.summary.verdict)),
    wrap(conclusion(outcome)),
  ];
  if (result.improved) paragraphs.push(`  --agent ${shellWord(result.agent)}`);
  print(paragraphs.join("\n\n"));
}

/** A finished tuning whose rules have changed since can still give its result. */
async function earlierTuning(source: string, flags: Flags): Promise<[Plan, Outcome] | undefined> {
  if (changesFolder(flags) || !readTuning(source)) return undefined;
  const run = await openRun(source);
  return !run.canPlay && isFinished(run) ? storedTuning(run) : undefined;
}

export async function tune(source: string, flags: Flags): Promise<void> {
  const earlier = await earlierTuning(source, flags);
  if (earlier) return flags.json ? printJson(earlier[1].result) : printOutcome(...earlier);
  const [plan, home] = await readPlan(source, flags);
  const workers = checkWorkers(flags.workers);
  const timeout = checkTimeout(flags.timeout);
  const folder = flags.out ?? home;
  const advice = folder
    ? `The finished generations are kept; go on with: playout tune ${shellWord(folder)}`
    : "With --out FOLDER, a tuning can be resumed.";
  const machine = flags.queue === undefined ? thisMachine() : "The workers of a queue";

  const outcome = await withQueue(plan.setup, flags, warn, (executor) =>
    interruptible(advice, (signal) => {
      const play = (store?: TuningStore): Promise<Outcome> =>
        withProgress("episodes", (onProgress) =>
          runTuning(plan, { workers, timeout, executor, signal, onProgress }, store),
        );
      return folder === undefined ? play() : tuningIn(folder, plan, machine, play);
    }),
  );

  if (flags.json) printJson(outcome.result);
  else printOutcome(plan, outcome);
  for (const warning of outcome.result.warnings) warn(warning);
  if (folder === undefined) {
    if (process.stderr.isTTY) note("\nAdd --out FOLDER for a report with the learning curve.");
    return;
  }
  const study = await tuningStudy(plan, outcome, [machine]);
  const page = reportPage(parseHTML("<html></html>").document, [study]);
  note(`\nThe report is ${writePage(join(folder, "report.html"), page)}`);
}

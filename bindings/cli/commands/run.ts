import { join } from "node:path";
import { runsUsersCode } from "../../agents/kinds.js";
import { stepsOn } from "../../executors/replay.js";
import { shellWord, writtenOptions } from "../../experiment/setup.js";
import { parseWithin } from "../../experiment/within.js";
import { InputError } from "../../core/errors.js";
import { AGENT_ERROR, type Setup, type Step } from "../../core/game.js";
import { hashOf } from "../../core/inputs.js";
import { check, formatPairs, oneOf } from "../../core/settings.js";
import { note, printJson, textTable, warn, withProgress, wrap } from "../../node/output.js";
import { describeRun, standingsTable } from "../../report/tables.js";
import { checkTimeout, checkWorkers, poolFor } from "../../runner/executor.js";
import { resultOf } from "../../runner/run.js";
import { meets } from "../../stats/decisions.js";
import type { Findings } from "../../stats/findings.js";
import { plural } from "../../stats/format.js";
import type { AgentSummary } from "../../stats/types.js";
import { readCollection } from "../../store/collection.js";
import { readManifest } from "../../store/manifest.js";
import { checkFolderFor, isFinished, openRun, resumeCommand } from "../../store/open.js";
import { storedFindings } from "../../store/read.js";
import { folderNamed, readSetup, readSweep } from "../experiment-source.js";
import { collect, type Job, type PlayFlags, playing } from "../playing.js";

interface Flags extends PlayFlags {
  require?: string;
}

interface Outcome {
  setup: Setup;
  findings: Findings;
  warnings: string[];
}

const SHOWN_FAILURES = 2;
const NEAR_TOP = 0.05;
const NOT_SHOWN_STATUS = 3;

/** A study's folder within a sweep's: the options that set it apart, such as size=16. */
function folderNames(setups: Setup[]): string[] {
  const all = setups.map(writtenOptions);
  return all.map((options) => {
    const own = Object.entries(options).filter(([name, value]) =>
      all.some((each) => each[name] !== value),
    );
    const name = formatPairs(Object.fromEntries(own));
    return /^[a-z][\w=,.-]{0,80}$/i.test(name) && !/=.*[A-Z]/.test(name)
      ? name
      : hashOf(name).slice(0, 12);
  });
}

/** The studies to play, and the folder that holds them all. */
async function readJobs(source: string, flags: Flags): Promise<[Job[], string?]> {
  const home = folderNamed(source);
  const collection = home && readCollection(home);
  if (home && !collection) {
    const folder = flags.out ?? home;
    return [[{ setup: (await readSetup(home, flags))[0], folder }], folder];
  }
  if (collection && collection.kind !== "sweep") {
    throw new InputError(
      `${home} holds a tournament; go on with: playout tournament ${shellWord(home)}`,
    );
  }
  if (collection && flags.option) {
    throw new InputError(
      `to add to the sweep in ${home}, give its first command again with other values`,
    );
  }
  const setups = collection ? [] : await readSweep(source, flags);
  for (const name of collection ? collection.runs : [])
    setups.push((await readSetup(join(home!, name), flags))[0]);
  const folder = flags.out ?? home;
  if (setups.length === 1 || !folder) return [setups.map((setup) => ({ setup, folder })), folder];
  return [
    await collect(
      folder,
      { kind: "sweep", runs: collection ? collection.runs : folderNames(setups) },
      setups,
      flags,
    ),
    folder,
  ];
}

function withRequirement(setup: Setup, written: unknown = setup.require): Setup {
  if (written === undefined) {
    if (setup.within === undefined || setup.until) return setup;
    throw new InputError("--within goes with --until known, or with --require no-worse");
  }
  if (setup.agents.length < 2)
    throw new InputError("--require holds the first agent against others: name two or more");
  return { ...setup, require: check("--require", oneOf("better", "no-worse"), written) };
}

/** Adding episodes until a verdict appears finds false winners. */
async function secondLook({ setup, folder }: Job): Promise<string[]> {
  const held = folder && readManifest(folder);
  if (!held || setup.until || setup.episodes <= held.episodes || held.agents.length < 2) return [];
  checkFolderFor(folder, setup);
  const run = await openRun(folder);
  // A damaged shard is for the run itself to mend.
  const earlier = isFinished(run) && (await storedFindings(run).catch(() => undefined));
  if (!earlier || earlier.summary.best) return [];
  return [
    `this run was undecided after ${plural(held.episodes, "episode")}. Looking twice raises the chance of a false winner above 5%; --until known allows for that`,
  ];
}

/** Agents that nearly always beat their opponents cannot be told apart by playing them. */
function weakOpponents({ game, agents, opponents }: Setup, { summary }: Findings): string[] {
  const [low, high] = game.measures(agents)[0].range ?? [];
  const isNearTop = ({ measures: { score } }: AgentSummary): boolean =>
    high! - score!.mean < NEAR_TOP * (high! - low!);
  if (!opponents || summary.best || !Number.isFinite(high! - low!)) return [];
  if (summary.agents.filter((each) => each.measures.score && isNearTop(each)).length < 2) return [];
  return [
    "the best agents nearly always beat their opponent. To tell them apart, name a stronger --opponent, or use playout tournament",
  ];
}

async function play(job: Job, flags: Flags, root?: string): Promise<Outcome> {
  const setup = withRequirement(job.setup, flags.require);
  const warnings: string[] = [];
  const noted = (warning: string): void => void (warnings.push(warning), warn(warning));
  for (const warning of [...(setup.game.check?.(setup) ?? []), ...(await secondLook(job))])
    noted(warning);
  const unit = setup.until ? "episodes, to the next look" : "episodes";
  const findings = await playing(setup, flags, root && resumeCommand(root), (run) =>
    withProgress(unit, (onProgress) => run({ ...job, setup }, { onProgress, warn: noted })),
  );
  for (const warning of weakOpponents(setup, findings)) noted(warning);
  return { setup, findings, warnings };
}

/** How each agent's first wrong answers ended. */
async function printFailures({ setup, findings }: Outcome, flags: Flags): Promise<void> {
  const { game, options, seed, inputs } = setup;
  if (!game.measures(setup.agents)[0].passOrFail) return;
  for (const [i, agent] of setup.agents.entries()) {
    const { lost } = findings.summary.agents[i];
    if (lost > 0) console.log(`\n${agent.label} fails in ${plural(lost, "episode")}.`);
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
      console.log(`\n${agent.label}, episode ${episode}. ${last!.text}`);
    }
  }
}

async function printStudy(outcome: Outcome, flags: Flags): Promise<void> {
  const {
    setup,
    findings: { summary },
  } = outcome;
  const table = textTable(standingsTable(summary, setup.game.measures(setup.agents)[0]));
  console.log([describeRun(setup), table, wrap(summary.verdict)].join("\n\n"));
  await printFailures(outcome, flags);
}

async function printSweep(outcomes: Outcome[]): Promise<void> {
  const { sweepStudy, sweepTables } = await import("../../report/option-sweep.js");
  const { description, verdict } = sweepStudy(outcomes);
  console.log(
    `\n${[description, ...sweepTables(outcomes).map(textTable), wrap(verdict)].join("\n\n")}`,
  );
}

function isMet({ setup, findings }: Outcome): boolean {
  const { game, agents, require, within } = setup;
  const margin = within === undefined ? undefined : parseWithin(within);
  const met = meets(findings.summary, game.measures(agents)[0], require!, margin);
  const claim =
    require === "better" ? "better than" : `no worse${margin ? `, within ${within},` : ""} than`;
  const others = agents.length > 2 ? "the others" : agents[1].label;
  note(
    `\n${met ? "Passed" : "Failed"}: ${agents[0].label} is ${met ? "" : "not "}shown to be ${claim} ${others}.`,
  );
  return met;
}

export async function run(source: string, flags: Flags): Promise<void> {
  checkWorkers(flags.workers);
  const [jobs, folder] = await readJobs(source, flags);
  const outcomes: Outcome[] = [];
  for (const job of jobs) {
    const outcome = await play(job, flags, folder);
    if (!flags.json && outcomes.length > 0) console.log();
    if (!flags.json) await printStudy(outcome, flags);
    outcomes.push(outcome);
  }

  const results = outcomes.map(({ setup, findings, warnings }) =>
    resultOf(setup, findings, warnings),
  );
  if (flags.json) printJson(results.length > 1 ? { studies: results } : results[0]);
  else if (outcomes.length > 1) await printSweep(outcomes);
  const gated = outcomes.filter(({ setup }) => setup.require);
  if (gated.map(isMet).includes(false)) process.exitCode = NOT_SHOWN_STATUS;
  if (process.stderr.isTTY && !flags.json) {
    note(
      folder
        ? `\nFor the plots: playout report ${shellWord(folder)}`
        : "\nAdd --out FOLDER to keep the run for a report, a CSV file or replays.",
    );
  }
}

import { InputError } from "../../core/errors.js";
import { shellWord } from "../../agents/transports/command-line.js";
import { note, print, printJson, warn, withProgress } from "../../node/output.js";
import { checkWorkers } from "../../runner/executor.js";
import { resultOf } from "../../runner/run.js";
import { rulesIn } from "../../runner/viewing.js";
import { keepWorstGames } from "../../store/worst-games.js";
import { secondLook, weakOpponents } from "../advice.js";
import { NOT_SHOWN_STATUS, passesGate } from "../gate.js";
import { earlierOutcomes, type Outcome, readJobs } from "../jobs.js";
import { type Job, type PlayFlags, playing } from "../playing.js";
import { printStudy, printSweep } from "../printing.js";

async function play(job: Job, flags: PlayFlags, root?: string): Promise<Outcome> {
  const { setup } = job;
  if (setup.within !== undefined && !setup.until && !setup.require) {
    throw new InputError("--within goes with --until known, or with --require no-worse");
  }
  const warnings: string[] = [];
  const noted = (warning: string): void => void (warnings.push(warning), warn(warning));
  for (const warning of [...(setup.game.check?.(setup) ?? []), ...(await secondLook(job))])
    noted(warning);
  const unit = setup.until ? "episodes until the next check" : "episodes";
  const resume = root && `playout ${setup.tournament ? "tournament" : "run"} ${shellWord(root)}`;
  const findings = await playing(setup, flags, resume, (playJob) =>
    withProgress(unit, (onPace) => playJob(job, { onPace, warn: noted })),
  );
  for (const warning of weakOpponents(setup, findings)) noted(warning);
  if (job.folder && rulesIn(setup)) await keepWorstGames(job.folder, flags);
  return { setup, findings, warnings };
}

export async function run(source: string, flags: PlayFlags): Promise<void> {
  checkWorkers(flags.workers);
  const earlier = await earlierOutcomes(source, flags);
  const [jobs, folder] = earlier ? [earlier, source] : await readJobs(source, flags);
  const outcomes: Outcome[] = [];
  for (const [i, job] of jobs.entries()) {
    const outcome = earlier?.[i] ?? (await play(job, flags, folder));
    if (!flags.json && i > 0) print();
    if (!flags.json) await printStudy(outcome, flags);
    outcomes.push(outcome);
  }

  const results = outcomes.map(({ setup, findings, warnings }) =>
    resultOf(setup, findings, warnings),
  );
  if (flags.json) printJson(results.length > 1 ? { studies: results } : results[0]);
  else if (outcomes.length > 1) await printSweep(outcomes);
  const gated = outcomes.filter(({ setup }) => setup.require);
  if (gated.map(passesGate).includes(false)) process.exitCode = NOT_SHOWN_STATUS;
  if (process.stderr.isTTY && !flags.json) {
    note(
      folder
        ? `\nFor the plots: playout report ${shellWord(folder)}`
        : "\nAdd --out FOLDER to keep the run for a report, a CSV file or replays.",
    );
  }
}

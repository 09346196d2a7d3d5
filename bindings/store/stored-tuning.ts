import { planTuning, type Plan } from "../tune/plan.js";
import { recordedSearch } from "../tune/search.js";
import { type Outcome, outcomeOf } from "../tune/tune.js";
import { openJournal } from "./journal.js";
import type { StoredRun } from "./open.js";
import { storedFindings } from "./read.js";
import { readTuning } from "./tuning.js";

/** The result of a finished tuning, with nothing played. Undefined if its search cannot be read. */
export async function storedTuning(run: StoredRun): Promise<[Plan, Outcome] | undefined> {
  const { episodes, parameters } = readTuning(run.folder)!;
  // The folder's run is the confirmation, which holds the starting agent and then the tuned one.
  const [start, tuned] = run.setup.agents;
  const plan = planTuning({ ...run.setup, agents: [start], episodes }, parameters, true);
  const generations = await recordedSearch(plan, openJournal(run.folder));
  if (!generations) return undefined;
  const setup = { ...run.setup, agents: [tuned, start] };
  const findings = await storedFindings({ ...run, setup });
  return [plan, outcomeOf(plan, generations, { setup, findings })];
}

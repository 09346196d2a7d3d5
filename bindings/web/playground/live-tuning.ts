// A tuning that can be looked at while it plays, and that keeps its values when it is stopped.

import { InputError } from "../../core/errors.js";
import type { FileReader } from "../../core/inputs.js";
import { type Chart, isChart, type Table } from "../../core/view/sections.js";
import { specOf } from "../../experiment/labels.js";
import type { Store } from "../../experiment/schedule.js";
import type { Study } from "../../report/study.js";
import { type Plan, withValues } from "../../tune/plan.js";
import { conclusion, inBrief, learningCurve } from "../../tune/report.js";
import { tuningCommand, tuningStudy, valuesTable } from "../../tune/report.js";
import { type Outcome, prepareTuning, runTuning } from "../../tune/tune.js";
import type { TuneOptions, Tuning, TuningGeneration } from "../../tune/types.js";

const UNCONFIRMED =
  "These are the best values so far. No gain is confirmed: add them to the agents and press Run.";

export class LiveTuning {
  readonly #generations: TuningGeneration[] = [];
  #outcome: Outcome | undefined;

  private constructor(readonly plan: Plan) {}

  static async prepare(tuning: Tuning, read: FileReader): Promise<LiveTuning> {
    try {
      return new LiveTuning(await prepareTuning(tuning, {}, read));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        error.message.replace(/--parameter (\S+)/, '$1 under "Parameters to tune"'),
      );
    }
  }

  /** `store` gets the rows of the confirmation. */
  async play(options: TuneOptions, store: Store): Promise<Outcome> {
    const onGeneration = (generation: TuningGeneration): unknown =>
      this.#generations.push(generation);
    return (this.#outcome = await runTuning(
      this.plan,
      { ...options, onGeneration },
      { confirming: (_, play) => play(store) },
    ));
  }

  /** Undefined until the first generation has been played. */
  get values(): Table | undefined {
    const last = this.#generations.at(-1);
    return last && valuesTable(this.plan, last);
  }

  get agent(): string {
    return specOf(
      withValues(this.plan.setup.agents[0], this.#generations.at(-1)?.parameters ?? {}),
    );
  }

  get verdict(): string | undefined {
    const outcome = this.#outcome;
    if (!outcome) return this.values && UNCONFIRMED;
    return `${conclusion(outcome)} ${inBrief(outcome, outcome.findings.summary.verdict)}`;
  }

  get command(): string {
    return tuningCommand(this.plan);
  }

  charts(): Chart[] {
    return learningCurve(this.plan, this.#generations, this.#outcome).blocks.filter(isChart);
  }

  study(machines: string[]): Promise<Study> {
    return tuningStudy(this.plan, this.#outcome!, machines);
  }
}

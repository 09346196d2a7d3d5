// All that is counted of one agent, and what a lost episode does to its values.

import { type ColumnValues, type Measure, type Rate, worstOf } from "../findings.js";
import type { Statistics } from "../types.js";
import { lengthOf } from "./alignment.js";
import { LOST } from "./differences.js";
import { ExtremeRows } from "./extremes.js";
import { Frequencies } from "./frequencies.js";
import { LevelMeans } from "./levels.js";
import { Losses } from "./losses.js";

/** An episode with a reason in this column broke off, so its other cells mean nothing. */
const ERROR_COLUMN = "agentError";
/** A missing value is then no fault of the agent's. */
const OPPONENT_ERROR_COLUMN = "opponentError";

export interface Counted {
  measures: Measure[];
  rates: Rate[];
  failures: string[];
  sequential: boolean;
  /** The number of levels, if the episodes repeat them. */
  levels?: number;
  forfeitsAreScored?: boolean;
}

export function hasValue(value: number, { time }: Measure): boolean {
  return Number.isFinite(value) && (!time || value > 0);
}

/** Whether these are floats, and all finite. */
function areFinite(values: ColumnValues[string]): boolean {
  if (!(values instanceof Float64Array)) return false;
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}

export class AgentTally {
  episodes = 0;
  /** Of those, the ones with no deciding value that are not held against it. */
  excused = 0;
  /** Some episode has a deciding value or a stated failure. */
  #measured = false;
  readonly columns = new Map<string, Frequencies>();
  readonly groups = new Map<string, Map<number | string, Frequencies>>();
  readonly levels = new Map<string, LevelMeans>();
  readonly extremes: ExtremeRows;
  readonly losses = new Losses();

  constructor(private readonly counted: Counted) {
    const { measures, rates, sequential, levels } = counted;
    for (const { column } of rates) this.columns.set(column, new Frequencies());
    for (const measure of measures) {
      this.columns.set(measure.column, new Frequencies(measure, sequential));
      this.groups.set(measure.column, new Map());
      if (levels) this.levels.set(measure.column, new LevelMeans(levels, measure.time));
    }
    this.extremes = new ExtremeRows(measures[0]);
  }

  /** Time decides, and this agent is of a kind that is never timed. */
  get untimed(): boolean {
    return Boolean(this.counted.measures[0].time) && !this.#measured;
  }

  /** Where levels repeat, the mean and its interval are those of the levels' means. */
  statistics(measure: Measure): Statistics | null {
    const all = this.columns.get(measure.column)!.statistics();
    const means = this.levels.get(measure.column)?.means();
    if (!all || !means) return all;
    const byLevel = new Frequencies(measure, this.counted.sequential);
    byLevel.addAll(means.filter(Number.isFinite));
    const { mean = all.mean, interval = null } = byLevel.statistics() ?? {};
    return { ...all, mean, interval };
  }

  /** The rows that state a failure, with its reason. */
  failuresIn(columns: ColumnValues): Map<number, string> {
    const found = new Map<number, string>();
    for (const name of this.counted.failures) {
      const label = this.counted.rates.find(({ column }) => column === name)?.label ?? name;
      const cells = columns[name] ?? [];
      for (let i = 0; i < cells.length; i++) {
        const cell = cells[i];
        if (cell && !found.has(i)) found.set(i, typeof cell === "string" ? cell : label);
      }
    }
    return found;
  }

  /**
   * Counts the next rows, and gives the values on which agents are compared, by column.
   * `answerable` tells whether a row without a deciding value could have had one.
   */
  add(
    columns: ColumnValues,
    failed: Map<number, string>,
    answerable: (row: number) => boolean,
  ): Map<string, Float64Array> {
    const { measures, failures, forfeitsAreScored, levels } = this.counted;
    const [deciding] = measures;
    const errors = (failures.includes(ERROR_COLUMN) && columns[ERROR_COLUMN]) || [];
    const broken = forfeitsAreScored ? [] : [...failed.keys()].filter((row) => errors[row]);
    const valuesOf = (column: string): Float64Array => {
      const values = new Float64Array(columns[column] as ArrayLike<number>);
      for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) values[i] = NaN;
      for (const row of broken) values[row] = NaN;
      return values;
    };

    const deciders = columns[deciding.column];
    const allDecide = failed.size === 0 && !deciding.time && areFinite(deciders);
    this.#measured ||= allDecide && deciders.length > 0;
    const lost = allDecide ? [] : this.#countLosses(columns, failed, answerable);
    const isClean = failed.size === 0 && lost.length === 0;
    const compared = new Map<string, Float64Array>();
    for (const measure of measures) {
      // Most rows need no change, and copying them would take longer than counting them.
      const cells = columns[measure.column];
      const isOnlyCounted = measure !== deciding && !measure.better && !measure.by && !levels;
      if (isClean && isOnlyCounted && cells instanceof Uint32Array) {
        this.columns.get(measure.column)!.addAll(cells);
        continue;
      }
      const isReady = measure === deciding ? allDecide : isClean && areFinite(cells);
      const values = isReady ? (cells as Float64Array) : valuesOf(measure.column);
      const rows = (measure === deciding ? lost : [...failed.keys()]).filter(
        (row) => !forfeitsAreScored || Number.isNaN(values[row]),
      );
      const worst = worstOf(measure);
      if (worst !== undefined) for (const row of rows) values[row] = worst;
      this.#countValues(measure, values, columns, errors);
      if (measure === deciding) {
        this.extremes.add(this.episodes, { ...columns, [measure.column]: values });
      }
      if (worst === undefined) for (const row of rows) values[row] = LOST;
      this.levels.get(measure.column)?.add(this.episodes, values);
      if (measure.better) compared.set(measure.column, values);
    }
    for (const [column, frequencies] of this.columns) {
      if (!this.groups.has(column)) frequencies.addAll(valuesOf(column));
    }
    this.episodes += lengthOf(columns);
    return compared;
  }

  #countLosses(
    columns: ColumnValues,
    failed: Map<number, string>,
    answerable: (row: number) => boolean,
  ): number[] {
    const [deciding] = this.counted.measures;
    const values = columns[deciding.column] as ArrayLike<number>;
    const lost: number[] = [];
    let unmeasured = 0;
    for (let row = 0; row < values.length; row++) {
      let reason = failed.size > 0 ? failed.get(row) : undefined;
      if (reason === undefined) {
        if (hasValue(values[row], deciding)) continue;
        unmeasured++;
        if (!answerable(row) || columns[OPPONENT_ERROR_COLUMN]?.[row]) {
          this.excused++;
          continue;
        }
        reason = `no ${deciding.label}`;
      }
      this.losses.add(reason);
      lost.push(row);
    }
    this.#measured ||= unmeasured < values.length;
    return lost;
  }

  #countValues(
    measure: Measure,
    values: Float64Array,
    columns: ColumnValues,
    errors: ArrayLike<unknown>,
  ): void {
    const { column, by } = measure;
    this.columns.get(column)!.addAll(values);
    if (!by) return;
    const groups = this.groups.get(column)!;
    for (let i = 0; i < values.length; i++) {
      const key = columns[by][i];
      if (Number.isNaN(values[i]) || (errors[i] && !key)) continue;
      if (!groups.has(key)) groups.set(key, new Frequencies(measure, this.counted.sequential));
      groups.get(key)!.add(values[i]);
    }
  }
}

// The fast way to play compiled rules between general agents: one call into WASM for a whole game.

import type * as TableExports from "#build/kernels/search/table";
import tableText from "#build/wasm/search/table";
import { explain, type Linked, linkTo } from "../agents/search/linked.js";
import type { Plan } from "../agents/search/kernel.js";
import { wasmModule } from "../core/wasm.js";
import { reserve } from "../rules/compiled/instance.js";
import { MAX_SEATS, type Rules } from "../rules/rules.js";
import type { GameRecord, Outcome } from "./table.js";

/** Each seat's search, or nothing for `random`. */
type Plans = (Plan | undefined)[];

const AT_RANDOM: Plans = Array.from({ length: MAX_SEATS });
const MOVES_PER_HEARTBEAT = 4096;

const newTable = wasmModule<typeof TableExports>(tableText);

/** Its memory is never freed, so each instance of a game has one table, which every shard uses. */
class WasmTable {
  readonly exports: typeof TableExports;
  /** Who sits at it. */
  plans?: Plans;
  readonly #at: number;
  #scores = new Float64Array();

  constructor(
    readonly linked: Linked,
    { seats, range }: Rules,
  ) {
    const { imports, board, kernel, exports: game, root, hasChance } = linked;
    const searches = { ...kernel.exports, searchFor: board.searchFor };
    this.exports = newTable({ ...imports, searches } as WebAssembly.Imports);
    this.#at = reserve(game, this.exports.BYTES.value);
    this.exports.place(this.#at, root, game.stateBytes(), seats, ...range, hasChance);
  }

  get scores(): Float64Array {
    // A view is emptied when the memory grows.
    if (this.#scores.length > 0) return this.#scores;
    const { buffer } = this.linked.exports.memory;
    return (this.#scores = new Float64Array(buffer, this.#at, MAX_SEATS));
  }
}

const tables = new WeakMap<Linked, WasmTable>();

/** One seating's games. It is also the outcome of the last. */
export class CompiledSeating implements Outcome {
  readonly scores: number[];
  readonly isCutOff = false;
  readonly usedChance = true;
  length = 0;
  #episode = 0;
  #untilHeartbeat = 0;
  readonly #table: WasmTable;
  readonly #plans: Plans;

  /** `slowly` plays the same game through the checked rules. */
  constructor(
    private readonly rules: Rules,
    plans: Plans,
    private readonly seed: number,
    private readonly maxLength: number,
    private readonly slowly: (episode: number) => Outcome,
  ) {
    const linked = linkTo(rules);
    if (!tables.has(linked)) tables.set(linked, new WasmTable(linked, rules));
    this.#table = tables.get(linked)!;
    this.#plans = plans.some(Boolean) ? plans : AT_RANDOM;
    this.scores = plans.map(() => 0.5);
  }

  play(episode: number): Outcome {
    const { seed, rules, scores } = this;
    const table = this.#table;
    if (table.plans !== this.#plans) {
      table.plans = this.#plans;
      table.plans.forEach((plan = [0, 0, 0, 0], seat) => table.exports.seat(seat, ...plan));
    }
    const hasSearches = table.plans !== AT_RANDOM;
    if (hasSearches) table.linked.kernel.prepare(rules, Boolean(rules.heuristic));
    try {
      this.length = table.exports.play(
        episode | 0,
        seed | 0,
        (seed / 2 ** 32) | 0,
        this.maxLength,
        hasSearches,
      );
      table.linked.checkMemory();
    } catch (thrown) {
      explain(thrown, rules, () => this.slowly(episode));
    }
    if (this.length < 0) return this.slowly(episode);
    if ((this.#untilHeartbeat -= this.length) < 0) {
      this.#untilHeartbeat = MOVES_PER_HEARTBEAT;
      rules.heartbeat();
    }
    const written = table.scores;
    for (let seat = 0; seat < scores.length; seat++) scores[seat] = written[seat];
    this.#episode = episode;
    return this;
  }

  measures(): undefined {}

  get rulesUsedChance(): boolean {
    return this.#table.linked.hasChance && this.slowly(this.#episode).rulesUsedChance;
  }

  fingerprint(): string {
    return this.slowly(this.#episode).fingerprint();
  }

  record(): GameRecord {
    return this.slowly(this.#episode).record();
  }
}

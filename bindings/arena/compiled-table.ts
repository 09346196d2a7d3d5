// The fast way to play compiled rules between general agents: one call into WASM for a whole game.

import type * as TableExports from "#build/kernels/search/table";
import tableText from "#build/wasm/search/table";
import { explain, type Linked, linkTo } from "../agents/search/linked.js";
import type { Plan } from "../agents/search/kernel.js";
import { wasmModule } from "../core/wasm.js";
import { reserve } from "../rules/compiled/instance.js";
import { MAX_SEATS, type Rules } from "../rules/rules.js";
import { type QuickGames, QuickSeating } from "./quick-seating.js";
import type { Outcome } from "./table.js";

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

export class CompiledSeating extends QuickSeating {
  #untilHeartbeat = 0;
  readonly #table: WasmTable;
  readonly #plans: Plans;

  constructor(games: QuickGames, plans: Plans) {
    super(games);
    const { rules } = games;
    const linked = linkTo(rules);
    if (!tables.has(linked)) tables.set(linked, new WasmTable(linked, rules));
    this.#table = tables.get(linked)!;
    this.#plans = plans.some(Boolean) ? plans : AT_RANDOM;
  }

  play(episode: number): Outcome {
    const { rules, seed, maxLength, slowly } = this.games;
    const { scores } = this;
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
        maxLength,
        hasSearches,
      );
      table.linked.checkMemory();
    } catch (thrown) {
      explain(thrown, rules, () => slowly(episode));
    }
    if (this.length < 0) return slowly(episode);
    if ((this.#untilHeartbeat -= this.length) < 0) {
      this.#untilHeartbeat = MOVES_PER_HEARTBEAT;
      rules.heartbeat();
    }
    const written = table.scores;
    for (let seat = 0; seat < scores.length; seat++) scores[seat] = written[seat];
    this.episode = episode;
    return this;
  }

  get rulesUsedChance(): boolean {
    return this.#table.linked.hasChance && this.games.slowly(this.episode).rulesUsedChance;
  }
}

// Links the searches to an instance of compiled rules, so that every call between them stays in WASM.

import type * as BoardExports from "#build/kernels/search/board";
import type * as ChanceExports from "#build/kernels/search/chance";
import chanceText from "#build/wasm/search/chance";
import boardText from "#build/wasm/search/board";
import { describeThrown, Fault } from "../../core/thrown.js";
import { wasmModule } from "../../core/wasm.js";
import { type Exports, instantiate, reserve } from "../../rules/compiled/instance.js";
import { type Codec, codecAt, type Fields } from "../../rules/compiled/states.js";
import { type CompiledGame, RuleFault, type Rules } from "../../rules/rules.js";
import { type Decision, type Found, Kernel } from "./kernel.js";
import { searchScript } from "./script-model.js";

const GUARD = 0x5afe5afe;
const GUARD_BYTES = 64;
/** The time that a search by the clock gets to meet its fault again. */
const REPEAT_MILLISECONDS = 2000;

const newChance = wasmModule<typeof ChanceExports>(chanceText);
const newBoard = wasmModule<typeof BoardExports>(boardText);
const unused = (): number => 0;

export class Linked {
  readonly exports: Exports;
  /** Whether the game imports `playout.random`. */
  readonly hasChance: boolean;
  /** What a module needs to call the game. */
  readonly imports: WebAssembly.Imports;
  readonly board: typeof BoardExports;
  readonly kernel: Kernel;
  /** The address of the position to search. */
  readonly root: number;
  readonly #codec: Codec;
  readonly #guardAt: number;
  #guard = new Int32Array();

  constructor({ compiled, seats, range, hidden }: Rules) {
    const { module, options } = compiled!;
    const chance = newChance();
    const exports = (this.exports = instantiate(module, options, chance.random));
    this.hasChance = WebAssembly.Module.imports(module).some(({ name }) => name === "random");
    const rules = { turn: unused, heuristic: unused, sample: unused, ...exports };
    this.imports = { env: { memory: exports.memory }, rules, chance } as WebAssembly.Imports;
    try {
      this.board = newBoard(this.imports);
    } catch (error) {
      const name = /\b(start|turn|moves|play|score|heuristic|sample)\b/.exec(String(error))?.[0];
      throw name ? new RuleFault(`its export ${name} has the wrong parameters or result`) : error;
    }
    this.#guardAt = reserve(exports, GUARD_BYTES + this.board.measure(exports.stateBytes()));
    this.#guardWords().fill(GUARD);
    this.root = this.board.place(
      this.#guardAt + GUARD_BYTES,
      seats,
      ...range,
      this.hasChance,
      hidden,
    );
    this.kernel = new Kernel(chance, { choices: unused, stage: unused, ...this.board });
    this.#codec = codecAt(this.root, module, exports);
  }

  #guardWords(): Int32Array {
    // A view is emptied when the memory grows.
    if (this.#guard.length === 0)
      this.#guard = new Int32Array(this.exports.memory.buffer, this.#guardAt, 4);
    return this.#guard;
  }

  /** A game whose allocator never frees anything would in time write over the searches' states. */
  checkMemory(): void {
    const words = this.#guardWords();
    if (words[0] !== GUARD || words[1] !== GUARD || words[2] !== GUARD || words[3] !== GUARD)
      throw new Fault("allocates memory that is never freed");
  }

  search(decision: Decision): Found {
    this.#codec.write(decision.view as Fields);
    this.board.searchFor(decision.seat);
    const found = this.kernel.search(decision, Boolean(decision.rules.heuristic));
    this.checkMemory();
    return found;
  }
}

const links = new WeakMap<CompiledGame, Linked>();

export function linkTo(rules: Rules): Linked {
  if (!links.has(rules.compiled!)) links.set(rules.compiled!, new Linked(rules));
  return links.get(rules.compiled!)!;
}

/**
 * Explains what linked rules threw. `repeat` does the same work through the checked rules, which meet
 * the same fault and name its function and state.
 */
export function explain(thrown: unknown, rules: Rules, repeat: () => unknown): never {
  // A trap can leave the game's own stack and heap in any state.
  links.delete(rules.compiled!);
  repeat();
  throw new RuleFault(`it ${describeThrown(thrown)}`);
}

/** A search by the game's own heuristic, if it has one. */
export function searchLinked(decision: Decision): Found {
  const { rules } = decision;
  const linked = linkTo(rules);
  try {
    return linked.search(decision);
  } catch (thrown) {
    const evaluate = rules.heuristic as ((state: unknown, seat: number) => number) | undefined;
    return explain(thrown, rules, () =>
      searchScript({ ...decision, deadline: decision.deadline + REPEAT_MILLISECONDS }, evaluate),
    );
  }
}

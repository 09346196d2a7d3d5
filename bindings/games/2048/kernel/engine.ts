import { boardAt, exponentOf, tilesAt } from "./cells.js";
import { choiceValuer } from "./choices.js";
import { gatherGames, type Host, type Kernel, newKernel } from "./instance.js";
import type { Evaluator, Games, Policy, SearchPolicy, Size } from "./types.js";

export type { Policy, SearchLimits, Size } from "./types.js";

const MAX_CELLS = 64;

/** One instance of the 2048 kernel, with a game of its own. Callers check what they pass. */
export class Engine {
  static #plain: Engine | undefined;
  static readonly #byEvaluator = new WeakMap<Evaluator, Engine>();

  /** The shared engine for a policy. Each evaluator has its own, which holds its table. */
  static for(policy?: Policy): Engine {
    if (!policy || !("evaluator" in policy)) {
      this.#plain ??= new Engine();
      return policy ? this.#plain.setPolicy(policy) : this.#plain;
    }
    const { evaluator } = policy;
    if (!this.#byEvaluator.has(evaluator)) this.#byEvaluator.set(evaluator, new Engine(evaluator));
    return this.#byEvaluator.get(evaluator)!.setPolicy(policy);
  }

  readonly #kernel: Kernel;
  readonly #board: number;
  #searching: SearchPolicy | undefined;
  #size: Size = Object.freeze({ rows: 4, columns: 4 });
  #view = new Uint8Array();
  #askedCells = new Uint8Array();
  #valueChoices: Kernel["valueChoices"] | undefined;
  #inLanes = false;

  constructor(evaluator?: Evaluator) {
    const kernel = (this.#kernel = newKernel({
      beginEpisode: (seed, episode) => this.#searching?.begin?.(seed, episode),
      heartbeat: () => this.#searching?.heartbeat?.(),
      ...(evaluator && this.#hostFor(evaluator)),
    }));
    this.#board = kernel.board.value;
  }

  #hostFor(evaluator: Evaluator): Host {
    if ("network" in evaluator) return { compiledValue: evaluator.network };
    if ("cells" in evaluator) {
      return {
        valueOfBoard: () => evaluator.cells(this.#asked, this.#size),
        valueChoices: (first, second) => {
          this.#valueChoices ??= choiceValuer(this.#kernel, evaluator, this.#size);
          this.#searching?.heartbeat?.();
          this.#valueChoices(first, second);
        },
      };
    }
    if ("compiled" in evaluator) {
      return {
        compiledValue: evaluator.compiled,
        refuseValue: (value) => evaluator.refuse(value, boardAt(this.#asked, 0, this.#size)),
      };
    }
    let at: number | undefined;
    return {
      valueOfLine: (line) => {
        const { rows, columns } = this.#size;
        at ??= this.#kernel.askedLine.value;
        return line < rows
          ? evaluator.line(tilesAt(this.#bytes, at, columns), { axis: "row", index: line })
          : evaluator.line(tilesAt(this.#bytes, at, rows), { axis: "column", index: line - rows });
      },
    };
  }

  /** Growing the memory leaves the old views empty. */
  get #bytes(): Uint8Array {
    if (this.#view.length === 0) this.#view = new Uint8Array(this.#kernel.memory.buffer);
    return this.#view;
  }

  get #asked(): Uint8Array {
    const count = this.#size.rows * this.#size.columns;
    if (this.#askedCells.length !== count) {
      const { memory, askedBoard } = this.#kernel;
      this.#askedCells = new Uint8Array(memory.buffer, askedBoard.value, count);
    }
    return this.#askedCells;
  }

  resize({ rows, columns }: Size): this {
    if (rows === this.#size.rows && columns === this.#size.columns) return this;
    this.#size = Object.freeze({ rows, columns });
    this.#valueChoices = undefined;
    this.#kernel.setSize(rows, columns);
    return this;
  }

  load(board: readonly (readonly number[])[]): this {
    this.resize({ rows: board.length, columns: board[0].length });
    let at = this.#board;
    const bytes = this.#bytes.fill(0, at, at + MAX_CELLS);
    for (const row of board) for (const tile of row) bytes[at++] = exponentOf(tile);
    return this;
  }

  get board(): number[][] {
    return boardAt(this.#bytes, this.#board, this.#size);
  }

  get progress(): { score: number; moves: number; episode: number; highestTile: number } {
    const { memory, scoreAt, movesAt, episodeAt, highestTile } = this.#kernel;
    const state = new DataView(memory.buffer);
    return {
      score: state.getFloat64(scoreAt.value, true),
      moves: state.getUint32(movesAt.value, true),
      episode: state.getUint32(episodeAt.value, true),
      highestTile: highestTile(this.#board) >>> 0,
    };
  }

  /** Where a user's code is being asked, or was when it failed. */
  get asking(): { episode: number; moves: number; board: number[][] } {
    if (this.#inLanes) this.#kernel.showAskedLane();
    return { ...this.progress, board: this.board };
  }

  /** The game under way, with its random streams. */
  save(): Uint8Array {
    return this.#bytes.slice(this.#board, this.#board + this.#kernel.STATE_SIZE.value);
  }

  restore(size: Size, state: Uint8Array): this {
    this.#bytes.set(state, this.#board);
    return this.resize(size);
  }

  /** Makes a move, with no new tile, and returns its reward. */
  slide(move: number): number {
    return Number(this.#kernel.slide(this.#board, move));
  }

  h0(): number {
    return this.#kernel.h0();
  }

  h1(): number {
    return this.#kernel.h1();
  }

  hAlpha(alpha: number): number {
    const scale = this.#kernel.ALPHA_SCALE.value;
    return this.#kernel.hAlpha(this.h0(), this.h1(), Math.round(alpha * scale)) / scale;
  }

  startGame(seed: number, episode: number): this {
    this.#kernel.startGame(seed, episode);
    return this;
  }

  /** Makes a legal move, and adds a tile. */
  advance(move: number): this {
    this.#kernel.advance(move);
    return this;
  }

  /** `advance` in a game from `startGame`, but quicker. Returns the moves that are then legal. */
  step(move: number): number {
    return this.#kernel.step(move);
  }

  /** A bit for each move number. */
  legalMoves(): number {
    return this.#kernel.legalMoves();
  }

  setPolicy(policy: Policy): this {
    this.#inLanes = false;
    const kernel = this.#kernel;
    const { ties } = policy;
    const order = (ties === "random" ? [0, 1, 2, 3] : ties).reduceRight(
      (bits, move) => (bits << 2) | move,
    );
    const set = (method: { value: number }, greedy = false, alpha = 0): void => {
      const thousandths = Math.round(alpha * kernel.ALPHA_SCALE.value);
      kernel.setPolicy(method.value, greedy, thousandths, ties === "random", order);
    };
    if ("evaluator" in policy) {
      const { evaluator, search, downgrade = 0 } = (this.#searching = policy);
      const depth = search.depth === "auto" ? 0 : search.depth;
      kernel.setSearch(this.#kindOf(evaluator).value, depth, search.positions, search.cutoff);
      if ("line" in evaluator) kernel.setLinesPlaced(Boolean(evaluator.placed));
      kernel.setDowngrade(exponentOf(downgrade));
      set(kernel.BY_SEARCH);
    } else if ("playouts" in policy) {
      kernel.setPlayouts(policy.playouts);
      set(kernel.BY_PLAYOUTS);
    } else set(kernel.BY_RULE, policy.greedy, policy.alpha);
    return this;
  }

  #kindOf(evaluator: Evaluator): { value: number } {
    if ("line" in evaluator) return this.#kernel.LINES;
    if ("cells" in evaluator) return this.#kernel.BOARD;
    return "compiled" in evaluator ? this.#kernel.COMPILED : this.#kernel.NETWORK;
  }

  /** The policy's move on the board, or −1 when none is legal. */
  agentMove(): number {
    return this.#kernel.agentMove();
  }

  /** What the last search or playouts made of each move; null for an illegal one. */
  moveValues(): (number | null)[] {
    const values = new Float64Array(this.#bytes.buffer, this.#kernel.moveValues.value, 4);
    const legal = this.legalMoves();
    return Array.from(values, (value, move) => ((legal >> move) & 1 ? value : null));
  }

  /** The moves that all its searches and playouts have made. */
  get positions(): number {
    return Number(this.#kernel.positions.value + this.#kernel.playoutMoves.value);
  }

  /** Plays whole games under the policy. The SIMD path is for a rule, or a user's heuristic at depth 1. */
  play(path: "simd" | "scalar", seed: number, start: number, end: number): Games {
    this.#inLanes = path === "simd";
    const play = path === "simd" ? this.#kernel.playSimd : this.#kernel.playScalar;
    return gatherGames(this.#kernel, start, end, (first, count) => play(seed, first, count));
  }
}

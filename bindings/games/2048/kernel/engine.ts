import { type Games, gatherGames, newKernel } from "./instance.js";
import { allocateNetwork, type NetworkShape } from "./network.js";

export interface Size {
  rows: number;
  columns: number;
}

/** Gives a board its value: by each row and column, as a whole, or by a network's weights. */
export type Judge =
  | { line(tiles: number[]): number }
  | { board(board: number[][]): number }
  | { network: NetworkShape; fill(weights: Float32Array): void };

export interface SearchLimits {
  /** In the agent's own moves. With "auto", as deep as about `positions` for each move allow. */
  depth: number | "auto";
  positions: number;
  cutoff: number;
}

/** The four move numbers, the preferred one first, or "random". */
type Ties = readonly number[] | "random";

/** An agent as the kernel takes it. Those that call JavaScript can look at the engine meanwhile. */
export type Policy =
  | { ties: Ties; greedy: boolean; alpha: number }
  | { ties: Ties; judge: Judge; search: SearchLimits; downgrade?: number; pulse?: () => void }
  | { choose(legalMoves: number, engine: Engine): number };

const ALPHA_SCALE = 1000;
const [BY_RULE, BY_SEARCH, BY_HOST] = [0, 1, 2];
const [LINES, BOARD, NETWORK] = [0, 1, 2];
const TILES = Array.from({ length: 128 }, (_, exponent) => exponent && 2 ** exponent);

/** Where assembly/2048/state.ts keeps them, counted from the board. */
const [SCORE, MOVES, EPISODE] = [96, 104, 108];

/** One instance of the 2048 kernel, with a game of its own. Callers check what they pass. */
export class Engine {
  static #plain: Engine | undefined;
  static readonly #byJudge = new WeakMap<Judge, Engine>();

  /** The shared engine for a policy. Each judge has its own, which holds its table or weights. */
  static for(policy?: Policy): Engine {
    const judge = policy && "judge" in policy ? policy.judge : undefined;
    if (judge && !this.#byJudge.has(judge)) this.#byJudge.set(judge, new Engine(judge));
    const engine = judge ? this.#byJudge.get(judge)! : (this.#plain ??= new Engine());
    return policy ? engine.setPolicy(policy) : engine;
  }

  readonly #kernel = newKernel({
    judgeLine: (line) =>
      this.#judgeLine([0, 8, 16, 24].map((shift) => TILES[(line >> shift) & 255])),
    judgeBoard: (cells) => this.#judgeBoard(this.#boardAt(cells)),
    chooseMove: (legal) => this.#choose!(legal, this),
    pulse: () => this.#pulse?.(),
  });
  readonly #board = this.#kernel.board.value;
  readonly #judge: Judge | undefined;
  #choose: ((legalMoves: number, engine: Engine) => number) | undefined;
  #pulse: (() => void) | undefined;
  #size: Size = { rows: 4, columns: 4 };
  #view = new Uint8Array();

  constructor(judge?: Judge) {
    this.#judge = judge;
    if (judge && "network" in judge)
      judge.fill(allocateNetwork(this.#kernel, judge.network, false));
  }

  #judgeLine(tiles: number[]): number {
    return (this.#judge as Extract<Judge, { line: unknown }>).line(tiles);
  }

  #judgeBoard(board: number[][]): number {
    if ("board" in this.#judge!) return this.#judge.board(board);
    const columns = board[0].map((_, c) => board.map((row) => row[c]));
    return [...board, ...columns].reduce((sum, line) => sum + this.#judgeLine(line), 0);
  }

  /** Growing the memory leaves the old view empty. */
  get #bytes(): Uint8Array {
    if (this.#view.length === 0) this.#view = new Uint8Array(this.#kernel.memory.buffer);
    return this.#view;
  }

  #boardAt(at: number): number[][] {
    const bytes = this.#bytes;
    const { rows, columns } = this.#size;
    const board = [];
    for (let r = 0; r < rows; r++, at += columns) {
      // A literal is several times quicker than a loop, and users' agents get boards by the million.
      board.push(
        columns === 4
          ? [TILES[bytes[at]], TILES[bytes[at + 1]], TILES[bytes[at + 2]], TILES[bytes[at + 3]]]
          : Array.from(bytes.subarray(at, at + columns), (exponent) => TILES[exponent]),
      );
    }
    return board;
  }

  resize(size: Size): this {
    this.#size = size;
    this.#kernel.setSize(size.rows, size.columns);
    return this;
  }

  load(board: readonly (readonly number[])[]): this {
    this.resize({ rows: board.length, columns: board[0].length });
    const bytes = this.#bytes;
    let at = this.#board;
    for (const row of board) for (const tile of row) bytes[at++] = TILES.indexOf(tile);
    return this;
  }

  get board(): number[][] {
    return this.#boardAt(this.#board);
  }

  get progress(): { score: number; moves: number; episode: number } {
    const state = new DataView(this.#bytes.buffer, this.#board);
    return {
      score: state.getFloat64(SCORE, true),
      moves: state.getUint32(MOVES, true),
      episode: state.getUint32(EPISODE, true),
    };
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
    return this.#kernel.hAlpha(this.h0(), this.h1(), Math.round(alpha * ALPHA_SCALE)) / ALPHA_SCALE;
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

  /** A bit for each move number. */
  legalMoves(): number {
    return this.#kernel.legalMoves();
  }

  /** The next number of the agent's stream. */
  readonly random = (): number => this.#kernel.agentRandom();

  setPolicy(policy: Policy): this {
    const ties = "ties" in policy ? policy.ties : "random";
    const order = (ties === "random" ? [0, 1, 2, 3] : ties).reduceRight(
      (bits, move) => (bits << 2) | move,
    );
    const set = (method: number, greedy = false, alpha = 0): void =>
      this.#kernel.setPolicy(
        method,
        greedy,
        Math.round(alpha * ALPHA_SCALE),
        ties === "random",
        order,
      );
    if ("choose" in policy) {
      this.#choose = policy.choose;
      set(BY_HOST);
    } else if ("judge" in policy) {
      const { judge, search, downgrade = 0, pulse } = policy;
      const kind = "line" in judge ? LINES : "board" in judge ? BOARD : NETWORK;
      const depth = search.depth === "auto" ? 0 : search.depth;
      this.#kernel.setSearch(kind, depth, search.positions, search.cutoff);
      this.#kernel.setDowngrade(TILES.indexOf(downgrade));
      this.#pulse = pulse;
      set(BY_SEARCH);
    } else set(BY_RULE, policy.greedy, policy.alpha);
    return this;
  }

  /** The policy's move on the board, or −1 when none is legal. */
  agentMove(): number {
    return this.#kernel.agentMove();
  }

  /** What the last search made of each move; null for an illegal one. */
  moveValues(): (number | null)[] {
    const values = new Float64Array(this.#bytes.buffer, this.#kernel.moveValues.value, 4);
    const legal = this.legalMoves();
    return Array.from(values, (value, move) => ((legal >> move) & 1 ? value : null));
  }

  /** The moves that all its searches have made. */
  get positions(): number {
    return Number(this.#kernel.positions.value);
  }

  /** Plays whole games under the policy. The SIMD path is for a rule on 4×4 alone. */
  play(path: "simd" | "scalar", seed: number, start: number, end: number): Games {
    const play = path === "simd" ? this.#kernel.playSimd : this.#kernel.playScalar;
    return gatherGames(this.#kernel, start, end, (first, count) => play(seed, first, count));
  }
}
export type Search = SearchLimits;

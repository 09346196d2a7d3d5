// The 2048 kernel's exports and imports, as assembly/2048/index.ts and host.ts have them.

import wasm from "#build/wasm/2048";
import { type Constant, wasmModule } from "../../../game/wasm.js";

type Constants<Name extends string> = Record<Name, Constant>;

export interface Kernel
  extends
    Constants<"board" | "STATE_SIZE" | "moveValues" | "weights" | "weightCount">,
    Constants<"CAPACITY" | "scoreColumn" | "movesColumn" | "highestTileColumn">,
    Constants<"BYTES_PER_GAME" | "boards" | "finalBoards" | "rewards" | "scores">,
    Constants<"finalScores" | "episodes" | "masks" | "terminated" | "actions"> {
  memory: WebAssembly.Memory;
  positions: { readonly value: bigint };
  setSize(rows: number, columns: number): void;
  setPolicy(method: number, greedy: boolean, alpha: number, lots: boolean, order: number): void;
  setSearch(judge: number, depth: number, positions: number, cutoff: number): void;
  setDowngrade(exponent: number): void;
  slide(cells: number, move: number): bigint;
  legalMoves(): number;
  h0(): number;
  h1(): number;
  hAlpha(h0: number, h1: number, alpha: number): number;
  startGame(seed: number, episode: number): void;
  advance(move: number): void;
  agentMove(): number;
  agentRandom(): number;
  playScalar(seed: number, firstEpisode: number, count: number): void;
  playSimd(seed: number, firstEpisode: number, count: number): void;
  addTuple(cells: number, length: number): void;
  allocateNetwork(optimism: number, withCoherence: boolean): void;
  train(seed: number, firstEpisode: number, count: number, rate: number, coherent: boolean): void;
  allocateGames(count: number): void;
  resetGames(seed: number, firstEpisode: number): void;
  stepGames(seed: number): void;
}

export interface Host {
  judgeLine(line: number): number;
  judgeBoard(cells: number): number;
  chooseMove(legal: number): number;
  pulse(): void;
}

const instantiate = wasmModule<Kernel>(wasm);

const unasked = (): never => {
  throw new Error("This kernel has no host");
};

export function newKernel(host?: Host): Kernel {
  const none = { judgeLine: unasked, judgeBoard: unasked, chooseMove: unasked, pulse: unasked };
  return instantiate({ host: { ...none, ...host } });
}

export type Games = { score: Float64Array; moves: Uint32Array; highestTile: Uint32Array };

/** Has `play` fill the kernel's columns, as often as the episodes need, and gathers them. */
export function gatherGames(
  kernel: Kernel,
  start: number,
  end: number,
  play: (firstEpisode: number, count: number) => void,
): Games {
  const score = new Float64Array(end - start);
  const moves = new Uint32Array(end - start);
  const highestTile = new Uint32Array(end - start);
  for (let row = 0; row < end - start; row += kernel.CAPACITY.value) {
    const count = Math.min(kernel.CAPACITY.value, end - start - row);
    play(start + row, count);
    const { buffer } = kernel.memory;
    score.set(new Float64Array(buffer, kernel.scoreColumn.value, count), row);
    moves.set(new Uint32Array(buffer, kernel.movesColumn.value, count), row);
    highestTile.set(new Uint32Array(buffer, kernel.highestTileColumn.value, count), row);
  }
  return { score, moves, highestTile };
}

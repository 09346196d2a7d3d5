import type * as Exports from "#build/kernels/2048";
import wasm from "#build/wasm/2048";
import { wasmModule } from "../../../core/wasm.js";
import type { Games } from "./types.js";

export type Kernel = typeof Exports;

const unasked = (): never => {
  throw new Error("This kernel has no host");
};

/** The functions of assembly/2048/host.ts. */
const NO_HOST = {
  valueOfLine: unasked,
  valueOfBoard: unasked,
  valueChoices: unasked,
  compiledValue: unasked,
  refuseValue: unasked,
  beginEpisode: unasked,
  heartbeat: unasked,
};

export type Host = Partial<Pick<Kernel, keyof typeof NO_HOST>>;

const instantiate = wasmModule<Kernel>(wasm);

export function newKernel(host?: Host): Kernel {
  return instantiate({ host: { ...NO_HOST, ...host } });
}

export function newGames(count: number): Games {
  const [moves, highestTile] = [new Uint32Array(count), new Uint32Array(count)];
  return { score: new Float64Array(count), moves, highestTile };
}

/** Has `play` fill the kernel's columns, as often as the episodes need, and gathers them. */
export function gatherGames(
  kernel: Kernel,
  start: number,
  end: number,
  play: (firstEpisode: number, count: number) => void,
): Games {
  const games = newGames(end - start);
  for (let row = 0; row < end - start; row += kernel.CAPACITY.value) {
    const count = Math.min(kernel.CAPACITY.value, end - start - row);
    play(start + row, count);
    const { buffer } = kernel.memory;
    games.score.set(new Float64Array(buffer, kernel.scoreColumn.value, count), row);
    games.moves.set(new Uint32Array(buffer, kernel.movesColumn.value, count), row);
    games.highestTile.set(new Uint32Array(buffer, kernel.highestTileColumn.value, count), row);
  }
  return games;
}

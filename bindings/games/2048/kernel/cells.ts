// Between the kernel's cells, which hold log2 of a tile or 0, and the tiles that users see.

import type { Size } from "./types.js";

const TILES = Array.from({ length: 128 }, (_, exponent) => exponent && 2 ** exponent);

export const exponentOf = (tile: number): number => TILES.indexOf(tile);

export function tilesAt(cells: Uint8Array, at: number, length: number): number[] {
  // A literal is several times quicker than a loop, and users' agents get boards by the million.
  if (length === 4) {
    return [TILES[cells[at]], TILES[cells[at + 1]], TILES[cells[at + 2]], TILES[cells[at + 3]]];
  }
  const tiles = [];
  for (let i = 0; i < length; i++) tiles.push(TILES[cells[at + i]]);
  return tiles;
}

export function boardAt(cells: Uint8Array, at: number, { rows, columns }: Size): number[][] {
  const board = [];
  for (let r = 0; r < rows; r++) board.push(tilesAt(cells, at + r * columns, columns));
  return board;
}

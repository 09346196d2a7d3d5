// A tile layer's data, as global tile IDs row by row.

import { InputError, quote } from "../../../../core/errors.js";
import { refuse } from "../../search/plan.js";
import type { TileData } from "./map.js";

export const USE_LOADER = 'loadTiled from "playout/grid/tiled"';

function decode(base64: string, inflate?: (bytes: Uint8Array) => Uint8Array): Uint32Array {
  try {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    return new Uint32Array((inflate?.(bytes).slice() ?? bytes).buffer);
  } catch {
    return refuse("its data", "tiles in base64", base64);
  }
}

export function tilesOf(
  { data, compression }: { data?: TileData; compression?: string },
  count: number,
  inflate?: (bytes: Uint8Array) => Uint8Array,
): Uint32Array {
  if (compression && !inflate) {
    const advice = compression === "zstd" ? "save the map with zlib" : `use ${USE_LOADER}`;
    throw new InputError(`${quote(compression)} compression is not supported: ${advice}`);
  }
  const tiles = typeof data === "string" ? decode(data, inflate) : data;
  if (tiles?.length !== count) refuse("its count of tiles", String(count), tiles?.length);
  if (tiles instanceof Uint32Array) return tiles;
  return new Uint32Array(count).map((_, i) =>
    typeof tiles[i] === "number" && tiles[i] === tiles[i] >>> 0
      ? tiles[i]
      : refuse("a tile", "a whole number from 0", tiles[i]),
  );
}

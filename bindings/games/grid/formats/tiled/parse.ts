// The text of one of Tiled's files. A map comes out finite and uncompressed, as `readTiled` takes it.

import { gunzipSync, unzlibSync } from "fflate/browser";
import { InputError, quote, within } from "../../../../core/errors.js";
import { checkSize, MAX_SIDE } from "../../search/cells.js";
import { refuse } from "../../search/plan.js";
import { type Chunk, flattened, hasTiles, listed, type TiledMap } from "./map.js";
import type { Layer, Tile, TileData, Tileset } from "./map.js";
import { tilesOf } from "./tiles.js";
import { fromXml } from "./xml.js";

/** Over all layers: 16 layers of the largest grid. A small compressed file can claim far more. */
const MAX_TILES = 2 ** 28;

const INFLATERS = new Map([
  ["zlib", unzlibSync],
  ["gzip", gunzipSync],
]);

export function parseFile(text: string): Record<string, unknown> {
  const trimmed = text.trim();
  if (/^<(!doctype\s+)?html/i.test(trimmed))
    throw new InputError("this is a web page, not a file from Tiled");
  if (trimmed[0] === "<") return fromXml(trimmed);
  try {
    return Object(JSON.parse(trimmed));
  } catch (error) {
    throw new InputError(`not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
}

/** Before Tiled 1.2, JSON kept tiles and their properties in two objects, by ID. */
export function withTileList(
  tileset: Tileset & { tileproperties?: Record<string, object> },
): Tileset {
  const { tiles = {}, tileproperties = {} } = tileset;
  if (Array.isArray(tiles)) return tileset;
  const tileOf = (id: string): Tile => ({
    ...(tiles as Record<string, Tile>)[id],
    id: Number(id),
    properties: Object.entries(tileproperties[id] ?? {}).map(([name, value]) => ({ name, value })),
  });
  return { ...tileset, tiles: Object.keys({ ...tiles, ...tileproperties }).map(tileOf) };
}

function unpack(
  data: TileData | undefined,
  compression: string | undefined,
  count: number,
): Uint32Array {
  const inflater = INFLATERS.get(compression!);
  // The output is cut off a tile past its right length, so that an excess shows.
  const inflate =
    inflater && ((bytes: Uint8Array) => inflater(bytes, { out: new Uint8Array(4 * count + 4) }));
  return tilesOf({ data, compression }, count, inflate);
}

/** The start and length of an infinite map's chunks along one axis. Tiled's 0 is kept if it can be. */
function extentOf(chunks: Chunk[], start: "x" | "y", length: "width" | "height"): number[] {
  const low = chunks.reduce((least, chunk) => Math.min(least, chunk[start]), Infinity);
  const high = chunks.reduce(
    (most, chunk) => Math.max(most, chunk[start] + chunk[length]),
    -Infinity,
  );
  const first = low > 0 && high <= MAX_SIDE ? 0 : low;
  return [first, high - first];
}

function joinChunks(
  { chunks, compression }: Layer,
  { width, height, origin = [0, 0] }: TiledMap,
): Uint32Array {
  const tiles = new Uint32Array(width * height);
  for (const chunk of listed(chunks)) {
    const part = unpack(chunk.data, compression, chunk.width * chunk.height);
    for (let row = 0; row < chunk.height; row++) {
      const first = (chunk.y - origin[1] + row) * width + chunk.x - origin[0];
      tiles.set(part.subarray(row * chunk.width, (row + 1) * chunk.width), first);
    }
  }
  return tiles;
}

export function parseTiled(text: string): TiledMap {
  const file = parseFile(text);
  if (file.type !== "map" && !Array.isArray(file.layers)) {
    const kind = ["tileset", "template"].includes(`${file.type}`)
      ? `a ${file.type}`
      : "another kind of file";
    throw new InputError(`this is ${kind}, not a map from Tiled`);
  }
  const map = { layers: [], ...file } as unknown as TiledMap;
  map.tilesets = listed(map.tilesets).map(withTileList);
  const layers = flattened(map.layers).filter(hasTiles);
  const chunks = map.infinite ? layers.flatMap((layer) => listed(layer.chunks)) : [];
  for (const { x, y, width, height } of chunks) {
    if (![x, y].every(Number.isInteger)) refuse("a chunk's position", "whole numbers", [x, y]);
    checkSize(width, height);
  }
  if (chunks.length > 0) {
    const [[x, width], [y, height]] = [
      extentOf(chunks, "x", "width"),
      extentOf(chunks, "y", "height"),
    ];
    Object.assign(map, { width, height, origin: [x, y] });
  }
  checkSize(map.width, map.height);
  const cells = map.width * map.height;
  if (layers.length * cells > MAX_TILES) {
    throw new InputError(
      `a map has at most ${MAX_TILES.toLocaleString("en-US")} cells over all its layers`,
    );
  }
  for (const layer of layers) {
    layer.data = within(`the layer ${quote(layer.name)}`, () =>
      map.infinite && layer.chunks
        ? joinChunks(layer, map)
        : unpack(layer.data, layer.compression, cells),
    );
    layer.chunks = layer.compression = undefined;
  }
  return { ...map, infinite: false };
}

// Maps from the Tiled editor, as its JSON format has them (.tmj).

import { InputError, quote, within } from "../../../core/errors.js";
import { Terrain } from "../kernel/terrain.js";
import { checkCost, checkSize } from "../search/cells.js";
import { checkNames, refuse } from "../search/plan.js";
import type { TiledOptions } from "../types.js";

interface WithProperties {
  properties?: { name: string; value: unknown }[];
}

interface Layer extends WithProperties {
  type: string;
  name: string;
  layers?: Layer[];
  data?: string | number[];
  compression?: string;
  objects?: (WithProperties & { gid?: number })[];
}

export interface Tileset {
  firstgid: number;
  /** The file that holds the rest, unless it is embedded. */
  source?: string;
  tiles?: (WithProperties & { id: number })[];
}

export interface TiledMap {
  width: number;
  height: number;
  orientation?: string;
  infinite?: boolean;
  layers: Layer[];
  tilesets?: Tileset[];
}

/** The four bits above these say how a tile is flipped. */
const TILE_BITS = 0x0fffffff;

const unsupported = (what: string, advice: string): InputError =>
  new InputError(`${what} is not supported: ${advice}`);

const listed = <Item>(list: Item[] | undefined): Item[] =>
  Array.isArray(list) ? list.filter(Boolean) : [];

/** From the bottom up, each group followed by what is in it. */
const flattened = (layers: Layer[] | undefined): Layer[] =>
  listed(layers).flatMap((layer) => [layer, ...flattened(layer.layers)]);

const hasTiles = ({ type }: Layer): boolean => type === "tilelayer";

function decode(base64: string): number[] {
  try {
    const { buffer } = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return [...new Uint32Array(buffer)];
  } catch {
    return refuse("its data", "tiles in base64", base64);
  }
}

function tilesOf({ name, data, compression }: Layer, cells: number): number[] {
  return within(`the layer ${quote(name)}`, () => {
    if (compression) {
      throw unsupported(`${quote(compression)} compression`, "save it as CSV or as plain base64");
    }
    const tiles = typeof data === "string" ? decode(data) : data;
    if (!Array.isArray(tiles) || tiles.length !== cells) {
      refuse("its count of tiles", String(cells), tiles?.length);
    }
    return tiles.map((tile) =>
      typeof tile === "number" && tile === tile >>> 0
        ? tile & TILE_BITS
        : refuse("a tile", "a whole number from 0", tile),
    );
  });
}

const isNamed = (name: unknown, wanted: unknown): boolean =>
  String(name).toLowerCase() === String(wanted).toLowerCase();

const valueIn = ({ properties }: WithProperties, property: string): unknown =>
  listed(properties).find(({ name }) => isNamed(name, property))?.value;

const isSet = (value: unknown): boolean => Boolean(value) && value !== "false" && value !== "0";

/** The values of a property, by the tile's number in the map. */
function valuesOf({ tilesets }: TiledMap, property: string, advice = ""): Map<number, unknown> {
  const values = new Map<number, unknown>();
  for (const { firstgid, source, tiles } of listed(tilesets)) {
    if (source) throw unsupported(`the external tileset ${quote(source)}`, `embed it${advice}`);
    for (const tile of listed(tiles)) {
      const value = valueIn(tile, property);
      if (value !== undefined) values.set(firstgid + tile.id, value);
    }
  }
  return values;
}

const missing = (property: string, advice = ""): InputError =>
  new InputError(`no tile has the property ${quote(property)}: name another${advice}`);

const byObjects = (layer: string): InputError =>
  unsupported("collision by objects", `draw those of ${quote(layer)} as tiles`);

const namesOf = (layers: Layer[]): string => quote(layers.map(({ name }) => name));

function layersNamed(name: string, all: Layer[]): Layer[] {
  const named = all.filter((layer) => isNamed(layer.name, name));
  if (named.length === 0) refuse("the layer", `one of ${namesOf(all)}`, name);
  const found = flattened(named);
  if (found.some(hasTiles)) return found;
  throw byObjects(name);
}

function wallsOf(map: TiledMap, all: Layer[], options: TiledOptions): Uint8Array {
  const { layer, property = "collides" } = options;
  const counted =
    layer === undefined ? all : [layer].flat().flatMap((name) => layersNamed(name, all));
  const byLayer = layer !== undefined && options.property === undefined;
  const isMarked = (owner: WithProperties): boolean => byLayer || isSet(valueIn(owner, property));
  const solid = flattened(counted.filter(isMarked));
  const advice = `, or name a layer of walls: ${namesOf(all)}`;
  const values = byLayer ? new Map() : valuesOf(map, property, advice);

  const blocked = new Uint8Array(map.width * map.height);
  for (const each of counted) {
    const isSolid = solid.includes(each);
    const isWall = (tile = 0): boolean =>
      isSolid ? tile > 0 : isSet(values.get(tile & TILE_BITS));
    if (listed(each.objects).some((object) => isSolid || isMarked(object) || isWall(object.gid))) {
      throw byObjects(each.name);
    }
    if (!hasTiles(each)) continue;
    tilesOf(each, blocked.length).forEach((tile, cell) => (blocked[cell] |= +isWall(tile)));
  }
  if (!byLayer && solid.length + values.size === 0) throw missing(property, advice);
  return blocked;
}

export function readTiled(json: unknown, options: TiledOptions): Terrain {
  checkNames(options, ["layer", "property", "costs"]);
  const map = json as TiledMap;
  if (!Array.isArray(map?.layers)) refuse("a Tiled map", "the parsed JSON of a .tmj file", map);
  const { width, height, orientation = "orthogonal" } = map;
  if (orientation !== "orthogonal" && orientation !== "isometric") {
    throw unsupported(`a ${quote(orientation)} map`, "its cells are not in rows and columns");
  }
  if (map.infinite) throw unsupported("an infinite map", 'turn "Infinite" off in its properties');
  checkSize(width, height);

  const all = flattened(map.layers);
  const terrain = new Terrain(width, height, wallsOf(map, all, options));
  const { costs } = options;
  if (costs === undefined) return terrain;
  const values = valuesOf(map, costs);
  if (values.size === 0) throw missing(costs);
  for (const each of all.filter(hasTiles)) {
    tilesOf(each, width * height).forEach((tile, cell) => {
      if (!values.has(tile)) return;
      const [x, y, value] = [cell % width, Math.floor(cell / width), values.get(tile)];
      // A property is text unless its type was chosen.
      const isNumeral = typeof value === "string" && parseFloat(value) === Number(value);
      terrain.setCost(x, y, checkCost(x, y, isNumeral ? Number(value) : value));
    });
  }
  return terrain;
}

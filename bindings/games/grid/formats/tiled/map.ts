// A map from the Tiled editor, with the names of its JSON format. Only what affects walls is listed.

import type { Point } from "../../types.js";

export interface Property {
  name: string;
  value: unknown;
  type?: string;
  /** The class or enumeration of the value. */
  propertytype?: string;
}

/** Anything that can have custom properties. */
export interface Owner {
  name?: string;
  properties?: Property[];
  /** The class of a tile or object, except in Tiled 1.9. For a layer, its kind. */
  type?: string;
  class?: string;
  /** The properties of its class. `loadTiled` adds them if it has the project file. */
  defaults?: Property[];
}

export interface Position {
  x: number;
  y: number;
}

export interface MapObject extends Owner, Partial<Position> {
  id?: number;
  width?: number;
  height?: number;
  /** In degrees, clockwise. */
  rotation?: number;
  gid?: number;
  ellipse?: boolean;
  capsule?: boolean;
  point?: boolean;
  text?: unknown;
  polygon?: Position[];
  polyline?: Position[];
  /** The template's file, until it has been read. */
  template?: string;
}

export interface Tile extends Owner {
  id: number;
  width?: number;
  height?: number;
  imagewidth?: number;
  imageheight?: number;
  /** The shapes from the Collision Editor. */
  objectgroup?: { objects?: MapObject[] };
}

export interface Tileset extends Owner {
  firstgid: number;
  /** The tileset's file, until it has been read. */
  source?: string;
  tiles?: Tile[];
  tilewidth?: number;
  tileheight?: number;
  tileoffset?: Position;
  objectalignment?: string;
  tilerendersize?: string;
  fillmode?: string;
  grid?: { orientation: string; width: number; height: number };
}

export type TileData = string | ArrayLike<number>;

export interface Chunk extends Position {
  width: number;
  height: number;
  data: TileData;
}

export interface Layer extends Owner {
  name: string;
  offsetx?: number;
  offsety?: number;
  layers?: Layer[];
  data?: TileData;
  chunks?: Chunk[];
  compression?: string;
  objects?: MapObject[];
}

export interface TiledMap {
  width: number;
  height: number;
  tilewidth: number;
  tileheight: number;
  orientation?: string;
  infinite?: boolean;
  /** Tiled's coordinates of the grid's cell `[0, 0]`. Only an infinite map moves it. */
  origin?: Point;
  /** `loadTiled` was given no project, so an object's class may set anything. */
  lacksProject?: boolean;
  layers: Layer[];
  tilesets?: Tileset[];
}

export const isTiled = (text: string): boolean => /^\s*[<{]/.test(text);

/** The four bits above these say how a tile is flipped. */
export const TILE_BITS = 0x0fffffff;

/** Tolerates a damaged file's list. */
export const listed = <Item>(list: Item[] | undefined): Item[] =>
  Array.isArray(list) ? list.filter((item) => item && typeof item === "object") : [];

/** From the bottom up, each group followed by its layers. */
export const flattened = (layers: Layer[] | undefined): Layer[] =>
  listed(layers).flatMap((layer) => [layer, ...flattened(layer.layers)]);

export const hasTiles = ({ type }: Layer): boolean => type === "tilelayer";

export const shapesOf = (tile: Tile): MapObject[] => listed(tile.objectgroup?.objects);

/** The tileset that a global tile ID refers to, and what it says about that tile. */
export function findTile({ tilesets }: TiledMap, gid: number): [Tile, Tileset] {
  const number = gid & TILE_BITS;
  const tileset = listed(tilesets).findLast(({ firstgid }) => firstgid <= number) ?? {
    firstgid: 1,
  };
  const id = number - tileset.firstgid;
  return [listed(tileset.tiles).find((tile) => tile.id === id) ?? { id }, tileset];
}

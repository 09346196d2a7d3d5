// The walls and costs of a Tiled map.

import { InputError, quote, within } from "../../../../core/errors.js";
import { Terrain } from "../../kernel/terrain.js";
import { checkCost, checkSize } from "../../search/cells.js";
import { checkNames, refuse } from "../../search/plan.js";
import type { Point, TiledOptions } from "../../types.js";
import { cover, type Span } from "./cover.js";
import { flattened, hasTiles, type Layer, listed, type MapObject, type TiledMap } from "./map.js";
import { isNamed, type Mark, Marks } from "./marks.js";
import { mapped, objectOutlines, tileOutlines, toCells } from "./outlines.js";
import { tilesOf, USE_LOADER } from "./tiles.js";

const namesOf = (layers: Layer[]): string => layers.map(({ name }) => quote(name)).join(", ");

function layersNamed(name: string, all: Layer[]): Layer[] {
  const named = flattened(all.filter((layer) => isNamed(layer.name, name)));
  return named.length > 0 ? named : refuse("the layer", `one of ${namesOf(all)}`, name);
}

/** A layer and the groups that it is in. */
const pathTo = (map: TiledMap, layer: Layer): Layer[] =>
  flattened(map.layers).filter((each) => flattened([each]).includes(layer));

/** The offset in pixels of a layer and its groups. In an isometric map, it stands for height. */
function offsetOf(map: TiledMap, layer: Layer): Point {
  const sum = (key: "offsetx" | "offsety"): number =>
    map.orientation === "isometric"
      ? 0
      : pathTo(map, layer).reduce((total, each) => total + (each[key] ?? 0), 0);
  return [sum("offsetx"), sum("offsety")];
}

/** Visits each tile of a layer with what `describe` says, which is asked once for each tile ID. */
function forEachTile<Value>(
  { width, height }: TiledMap,
  layer: Layer,
  describe: (gid: number) => Value,
  visit: (x: number, y: number, value: Value) => void,
): void {
  if (!hasTiles(layer)) return;
  const known = new Map<number, Value>();
  tilesOf(layer, width * height).forEach((gid, cell) => {
    if (gid === 0) return;
    if (!known.has(gid)) known.set(gid, describe(gid));
    visit(cell % width, Math.floor(cell / width), known.get(gid)!);
  });
}

/** The whole cells by which a layer is offset. */
const shiftOf = (map: TiledMap, layer: Layer): number[] =>
  toCells(map, offsetOf(map, layer)).map((cells) => Math.round(cells) || 0);

function paintLayer(
  map: TiledMap,
  layer: Layer,
  markOf: (object: MapObject) => Mark,
  blocked: Uint8Array,
): void {
  const { width, height, tilewidth, tileheight, origin = [0, 0] } = map;
  const [dx, dy] = offsetOf(map, layer);
  const paint = (x: number, y: number, spans: Span[]): void => {
    for (const [row, left, right] of spans) {
      const end = Math.min(width, x + right);
      if (y + row < 0 || y + row >= height || end <= 0) continue;
      const first = (y + row) * width;
      blocked.fill(1, first + Math.max(0, x + left), first + end);
    }
  };
  for (const object of listed(layer.objects)) {
    const { wall, shapes } = markOf(object);
    for (const outline of wall || shapes.length ? objectOutlines(map, object, shapes) : []) {
      const cells = mapped(outline, ([x, y]) => toCells(map, [x + dx, y + dy]));
      paint(-origin[0], -origin[1], cover(cells, origin[1], origin[1] + height));
    }
  }
  const [shiftX, shiftY] = shiftOf(map, layer);
  // A tile's image stands on the bottom left of its cell.
  const left = map.orientation === "isometric" ? -tilewidth / 2 : dx;
  const spansOf = (gid: number): Span[] => {
    const { wall, shapes } = markOf({ gid });
    const spans = tileOutlines(map, gid, shapes).flatMap((outline) => {
      const cells = mapped(outline, ([x, y]) => toCells(map, [x + left, y + tileheight + dy]));
      return cover(cells, -height, height);
    });
    if (wall) spans.push([shiftY, shiftX, shiftX + 1]);
    // A curve's edges give the same span many times.
    return [...new Map(spans.map((span) => [String(span), span])).values()];
  };
  forEachTile(map, layer, spansOf, paint);
}

function wallsOf(marks: Marks): Uint8Array {
  const { map, options } = marks;
  const all = flattened(map.layers).filter(({ type }) => type !== "imagelayer");
  const { layer, property } = options;
  const counted =
    layer === undefined ? all : [layer].flat().flatMap((name) => layersNamed(name, all));
  const byLayer = layer !== undefined && property === undefined;
  const solid = byLayer ? counted : flattened(counted.filter((each) => marks.ofLayer(each)));
  const advice = `name a layer of walls (--layer): ${namesOf(all)}`;
  const blocked = new Uint8Array(map.width * map.height);
  let isMarked = byLayer || solid.length > 0 || marks.inTilesets;
  for (const each of counted) {
    const isSolid = solid.includes(each) && (byLayer || marks.ofLayer(each) !== false);
    let [things, marked] = [0, 0];
    const markOf = (object: MapObject): Mark => {
      // A tile in a layer of walls is a wall, so its tileset is not needed.
      if (isSolid && hasTiles(each)) return { wall: true, shapes: [] };
      const mark = marks.of(object, isSolid);
      things++;
      if (mark.wall !== undefined || mark.shapes.length) marked++;
      return mark;
    };
    within(`the layer ${quote(each.name)}`, () => paintLayer(map, each, markOf, blocked));
    isMarked ||= marked > 0;
    const doubtful = (above: Layer): boolean => marks.isDoubtful(above);
    if (
      things > 0 &&
      marked === 0 &&
      pathTo(map, each).some(doubtful) &&
      marks.ofLayer(each) !== false
    ) {
      throw new InputError(
        `nothing in the layer ${quote(each.name)} is marked as a wall: set that layer's "collides", or ${advice}`,
      );
    }
  }
  if (isMarked) return blocked;
  throw new InputError(
    `nothing has the property ${quote(property ?? "collides")}: name another, or ${advice}`,
  );
}

function setCosts(marks: Marks, property: string, terrain: Terrain): void {
  const { map } = marks;
  let isFound = new Marks(map, { property }).inTilesets;
  const costOf = (gid: number): unknown => {
    const value = marks.value(marks.subject({ gid }), property);
    isFound ||= value !== undefined;
    // A property is text unless its type was chosen.
    return typeof value === "string" && parseFloat(value) === Number(value) ? Number(value) : value;
  };
  for (const layer of flattened(map.layers)) {
    const [dx, dy] = shiftOf(map, layer);
    forEachTile(map, layer, costOf, (x, y, cost) => {
      if (cost === undefined || !terrain.contains((x += dx), (y += dy))) return;
      terrain.setCost(x, y, checkCost(x, y, cost));
    });
  }
  if (!isFound) throw new InputError(`no tile has the property ${quote(property)}`);
}

export function readTiled(json: unknown, options: TiledOptions): Terrain {
  checkNames(options, ["layer", "property", "costs", "classes"]);
  const map = json as TiledMap;
  if (!Array.isArray(map?.layers)) refuse("a Tiled map", `parsed JSON, or from ${USE_LOADER}`, map);
  const { width, height, orientation = "orthogonal" } = map;
  if (orientation !== "orthogonal" && orientation !== "isometric") {
    throw new InputError(
      `a ${quote(orientation)} map is not supported: only orthogonal and isometric are`,
    );
  }
  if (map.infinite) throw new InputError(`an infinite map needs ${USE_LOADER}`);
  checkSize(width, height);
  const marks = new Marks(map, options);
  const terrain = new Terrain(width, height, wallsOf(marks));
  if (options.costs !== undefined) setCosts(marks, options.costs, terrain);
  return terrain;
}

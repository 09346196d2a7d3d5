// Where Tiled draws objects and the collision shapes of tiles. Outlines are in screen pixels.

import type { Point } from "../../types.js";
import type { Outline } from "./cover.js";
import { findTile, listed, type MapObject, type TiledMap } from "./map.js";

type Transform = (point: Point) => Point;

const CURVE_POINTS = 64;

export const mapped = ({ points, open }: Outline, transform: Transform): Outline => ({
  points: points.map(transform),
  open,
});

/** In an isometric map, objects are placed along the grid's axes, in units of a cell's height. */
const projection =
  (orientation: unknown, width: number, height: number): Transform =>
  ([x, y]) =>
    orientation === "isometric" ? [((x - y) * width) / height / 2, (x + y) / 2] : [x, y];

/** Rotates about the object's position, and moves there. */
function placing({ x = 0, y = 0, rotation = 0 }: MapObject, project: Transform): Transform {
  const [left, top] = project([+x, +y]);
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((rotation * Math.PI) / 180));
  return ([u, v]) => [left + u * cos - v * sin, top + u * sin + v * cos];
}

function pointsOf(object: MapObject): Point[] {
  const { polygon, polyline, ellipse, capsule, width = 0, height = 0 } = object;
  if (polygon || polyline) return listed(polygon ?? polyline).map(({ x, y }) => [+x, +y]);
  if (!width && !height) return [[0, 0]];
  // A rectangle whose corners are rounded by these radii.
  const radius = capsule ? Math.min(width, height) / 2 : 0;
  const [rx, ry] = ellipse ? [width / 2, height / 2] : [radius, radius];
  const count = rx ? CURVE_POINTS : 4;
  return Array.from({ length: count }, (_, i) => {
    const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio(((2 * i + 1) * Math.PI) / count));
    return [(cos > 0 ? width - rx : rx) + rx * cos, (sin > 0 ? height - ry : ry) + ry * sin];
  });
}

const outlineOf = (object: MapObject, project: Transform): Outline => ({
  points: pointsOf(object).map(project).map(placing(object, project)),
  open: !!object.polyline,
});

/** A tile's shapes, relative to the bottom left of its image, which is drawn at `size` if given. */
export function tileOutlines(
  map: TiledMap,
  gid: number,
  shapes: MapObject[],
  size?: Point,
): Outline[] {
  const [tile, tileset] = findTile(map, gid);
  const { tilewidth = map.tilewidth, tileheight = map.tileheight, grid, tileoffset } = tileset;
  const width = tile.width ?? tile.imagewidth ?? tilewidth;
  const height = tile.height ?? tile.imageheight ?? tileheight;
  const [across, down] =
    size ?? (tileset.tilerendersize === "grid" ? [map.tilewidth, map.tileheight] : [width, height]);
  let [scaleX, scaleY] = [across / width, down / height];
  if (tileset.fillmode === "preserve-aspect-fit") scaleX = scaleY = Math.min(scaleX, scaleY);
  const [left, top] =
    grid?.orientation === "isometric" ? [grid.width / 2, height - grid.height] : [0, 0];
  const project = projection(grid?.orientation, grid?.width ?? 1, grid?.height ?? 1);
  return shapes.map((shape) =>
    mapped(outlineOf(shape, project), ([x, y]) => {
      const centred = [(x + left - width / 2) * scaleX, (y + top - height / 2) * scaleY];
      // The diagonal flip comes first, then the horizontal and the vertical.
      const [u, v, w, h] =
        gid & (1 << 29) ? [centred[1], centred[0], down, across] : [...centred, across, down];
      return [
        (gid & (1 << 31) ? -u : u) + w / 2 + (tileoffset?.x ?? 0) * scaleX,
        (gid & (1 << 30) ? -v : v) - h / 2 + (tileoffset?.y ?? 0) * scaleY,
      ];
    }),
  );
}

/** An object's own shape or, if it shows a tile, that tile's `shapes`, or with none its image. */
export function objectOutlines(map: TiledMap, object: MapObject, shapes: MapObject[]): Outline[] {
  const project = projection(map.orientation, map.tilewidth, map.tileheight);
  if (!object.gid) return [outlineOf(object, project)];
  const [tile, tileset] = findTile(map, object.gid);
  const width = object.width || (tile.imagewidth ?? tileset.tilewidth ?? map.tilewidth);
  const height = object.height || (tile.imageheight ?? tileset.tileheight ?? map.tileheight);
  const isIsometric = map.orientation === "isometric";
  const given = tileset.objectalignment ?? "unspecified";
  const alignment = given !== "unspecified" ? given : isIsometric ? "bottom" : "bottomleft";
  const left = /left/.test(alignment) ? 0 : /right/.test(alignment) ? -width : -width / 2;
  const bottom = /bottom/.test(alignment) ? 0 : /top/.test(alignment) ? height : height / 2;
  // An isometric image stands upright, so it covers only the cell at its foot.
  const image = isIsometric
    ? { x: width / 2, y: -map.tileheight / 2 }
    : { y: -height, width, height };
  const outlines = shapes.length
    ? tileOutlines(map, object.gid, shapes, [width, height])
    : [outlineOf(image, (point) => point)];
  const place = placing(object, project);
  return outlines.map((outline) => mapped(outline, ([x, y]) => place([x + left, y + bottom])));
}

/** From screen pixels, measured from the top corner of Tiled's cell 0,0, to cells. */
export function toCells({ orientation, tilewidth, tileheight }: TiledMap, [x, y]: Point): Point {
  const [u, v] = [x / tilewidth, y / tileheight];
  return orientation === "isometric" ? [v + u, v - u] : [u, v];
}

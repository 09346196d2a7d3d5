import { dirname, resolve } from "node:path";
import { InputError, within } from "../../../core/errors.js";
import { parseValue } from "../../../core/settings.js";
import { type Shape, toElement } from "../../../core/view/shapes.js";
import { formatPlace, pointOf, type Query } from "../search/attempt.js";
import { checkPoint, parsePoint } from "../search/cells.js";
import { isTiled, parseJson } from "../formats/any-map.js";
import { parseCells } from "../formats/map-file.js";
import { Surfaces } from "../formats/surfaces.js";
import { readTiled, type TiledMap, type Tileset } from "../formats/tiled.js";
import type { Place } from "../kernel/engine.js";
import type { Terrain } from "../kernel/terrain.js";
import { picture } from "../view/picture.js";
import { planOf } from "../search/plan.js";
import { Router } from "../search/router.js";
import { formatLength } from "../view/text.js";
import type { PathOptions, Route } from "../types.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { readStandardInput, readText, refuseToReplace, writeWhole } from "../../../node/files.js";
import { note } from "../../../node/output.js";
import { MAX_MEGABYTES } from "./files.js";
import { checkPrepare, prepare } from "./prepare.js";

interface Flags {
  from: string;
  to: string;
  algorithm?: string;
  neighbours?: string;
  corners?: string;
  nearest?: boolean;
  turns?: boolean;
  straight?: boolean;
  size?: string;
  layer?: string;
  property?: string;
  costs?: string;
  prepare?: boolean;
  budget?: string;
  svg?: string;
  json?: boolean;
}

function optionsOf(flags: Flags): PathOptions {
  const { algorithm, neighbours, corners, nearest, turns, straight, size, budget } = flags;
  if (turns && straight) throw new InputError("choose --turns or --straight, not both");
  return {
    algorithm,
    corners,
    nearest,
    neighbours: neighbours && parseValue(neighbours),
    budget: budget && parseValue(budget),
    size: size && parseValue(size),
    points: straight ? "straight" : turns ? "turns" : "cells",
  } as PathOptions;
}

function whyNoPath({ terrain, start, goal }: Query, roomy: Terrain, surfaces?: Surfaces): string {
  const wall = [start, goal].find((place) => !roomy.isFree(...pointOf(place)));
  if (wall === undefined) return "walls cut the goal off";
  const cell = pointOf(wall);
  if (terrain.isFree(...cell)) return `${cell} has no room for the unit`;
  const isOtherSurface = surfaces?.from(cell).isFree(...cell);
  return isOtherSurface
    ? `only one of ${formatPlace(start)} and ${cell} is water`
    : `${cell} is a wall`;
}

function describe(goal: Place, route: Route): string {
  const end = String(route.path.at(-1));
  const short = end === formatPlace(goal) ? "" : `, to ${end}: the goal is out of reach`;
  const work = plural(route.expanded, "expansion");
  return `Length ${formatLength(route.length)} (${work})${short}\n${route.path.join(" ")}`;
}

async function writeSvg(file: string, drawing: Shape): Promise<void> {
  const { DOMParser } = await import("linkedom");
  const document = new DOMParser().parseFromString("<svg/>", "image/svg+xml");
  writeWhole(file, `${toElement(document as unknown as Document, drawing).outerHTML}\n`);
  note(`Wrote ${file}`);
}

/** Fills in the tilesets that a map keeps in JSON files of their own. */
function withTilesets(map: TiledMap, folder: string): TiledMap {
  if (!Array.isArray(map.tilesets)) return map;
  const tilesets = map.tilesets.map((tileset) => {
    if (!/\.(tsj|json)$/i.test(String(tileset?.source))) return tileset;
    const file = resolve(folder, tileset.source!);
    const text = readText(file, MAX_MEGABYTES);
    return { ...(within(file, () => parseJson(text)) as Tileset), firstgid: tileset.firstgid };
  });
  return { ...map, tilesets };
}

function readMap(text: string, folder: string, flags: Flags): Surfaces | Terrain {
  const { property, costs } = flags;
  const options = { layer: flags.layer?.split("|").filter(Boolean), property, costs };
  if (!isTiled(text, options)) return new Surfaces(parseCells(text));
  const map = parseJson(text) as TiledMap;
  const needsTilesets = !options.layer || property !== undefined || costs !== undefined;
  return readTiled(needsTilesets ? withTilesets(map, folder) : map, options);
}

export async function path(map: string, flags: Flags): Promise<void> {
  checkPrepare(flags);
  if (flags.svg !== undefined) refuseToReplace("--svg", flags.svg, "svg");
  const text = map === "-" ? await readStandardInput(MAX_MEGABYTES) : readText(map, MAX_MEGABYTES);
  const [from, to] = [parsePoint("--from", flags.from), parsePoint("--to", flags.to)];
  const read = within(map === "-" ? "standard input" : map, () =>
    readMap(text, dirname(map), flags),
  );
  // On a Moving AI map, a start on water makes the water what is free.
  const [terrain, surfaces] = read instanceof Surfaces ? [read.from(from), read] : [read];
  const plan = planOf(optionsOf(flags), terrain.hasCosts);
  const [start, goal] = [checkPoint(terrain, "--from", from), checkPoint(terrain, "--to", to)];
  const router = new Router(terrain);
  const sized = router.forSize(plan.size);
  if (flags.prepare) note(`Preparing took ${formatNumber(prepare(map, sized, plan))} s`);
  const query = { terrain, start, goal };
  const route = router.find(start, goal, plan);
  if (flags.svg !== undefined) await writeSvg(flags.svg, picture(query, route?.path ?? []));
  if (flags.json) console.log(JSON.stringify(route));
  else if (route) console.log(describe(goal, route));
  else console.log(`No path: ${whyNoPath(query, sized.terrain, surfaces)}.`);
}

import { InputError, within } from "../../../core/errors.js";
import { parseValue } from "../../../core/values.js";
import { type Shape, toElement } from "../../../core/view/shapes.js";
import { pointOf, type Query } from "../search/attempt.js";
import { checkPoint, parsePoint } from "../search/cells.js";
import { parseCells } from "../formats/map-file.js";
import { Surfaces } from "../formats/surfaces.js";
import { isTiled } from "../formats/tiled/map.js";
import type { Place } from "../kernel/engine.js";
import type { Terrain } from "../kernel/terrain.js";
import { picture } from "../view/picture.js";
import { planOf } from "../search/plan.js";
import { Router } from "../search/router.js";
import { formatLength } from "../view/text.js";
import type { PathOptions, Point, Route } from "../types.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { readStandardInput, readText, refuseToReplace, writeWhole } from "../../../node/files.js";
import { note, print } from "../../../node/output.js";
import { MAX_MEGABYTES } from "./files.js";
import { checkPrepare, prepare } from "./prepare.js";
import { readTiledFile, type TiledFlags } from "./tiled.js";

interface Flags extends TiledFlags {
  from: string;
  to: string;
  algorithm?: string;
  neighbours?: string;
  corners?: string;
  nearest?: boolean;
  turns?: boolean;
  straight?: boolean;
  size?: string;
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

interface MapFile {
  terrain: Terrain;
  surfaces?: Surfaces;
  /** The user's coordinates of the grid's top left cell. */
  origin?: Point;
}

const shifted = ([x, y]: Point, [dx, dy]: Point = [0, 0], sign = 1): Point => [
  x + sign * dx,
  y + sign * dy,
];

function placeAt({ terrain, origin }: MapFile, flag: string, point: Point): Place {
  const cell = shifted(point, origin, -1);
  if (!origin || terrain.contains(...cell)) return checkPoint(terrain, flag, cell);
  const last = shifted([terrain.width - 1, terrain.height - 1], origin);
  throw new InputError(
    `${flag} ${point} is off the map, whose chunks reach from ${origin} to ${last}`,
  );
}

function whyNoPath(
  { start, goal }: Query,
  roomy: Terrain,
  { terrain, surfaces, origin }: MapFile,
): string {
  const cell = [start, goal].map(pointOf).find((end) => !roomy.isFree(...end));
  if (cell === undefined) return "walls cut the goal off";
  if (terrain.isFree(...cell)) return `${shifted(cell, origin)} has no room for the unit`;
  const isOtherSurface = surfaces?.from(cell).isFree(...cell);
  return isOtherSurface
    ? `only one of ${pointOf(start)} and ${cell} is water`
    : `${shifted(cell, origin)} is a wall`;
}

function describe(goal: Point, route: Route): string {
  const end = String(route.path.at(-1));
  const short = end === String(goal) ? "" : `, to ${end}: the goal is out of reach`;
  const work = plural(route.expanded, "expansion");
  return `Length ${formatLength(route.length)} (${work})${short}\n${route.path.join(" ")}`;
}

async function writeSvg(file: string, drawing: Shape): Promise<void> {
  const { DOMParser } = await import("linkedom");
  const document = new DOMParser().parseFromString("<svg/>", "image/svg+xml");
  writeWhole(file, `${toElement(document as unknown as Document, drawing).outerHTML}\n`);
  note(`Wrote ${file}`);
}

async function readMap(map: string, from: Point, flags: Flags): Promise<MapFile> {
  const text = map === "-" ? await readStandardInput(MAX_MEGABYTES) : readText(map, MAX_MEGABYTES);
  if (isTiled(text)) return readTiledFile(text, map, flags);
  const given = (["layer", "property", "costs", "project"] as const).find((flag) => flag in flags);
  if (given) throw new InputError(`--${given} is only for maps from Tiled`);
  const surfaces = within(
    map === "-" ? "standard input" : map,
    () => new Surfaces(parseCells(text)),
  );
  // On a Moving AI map, only water can be crossed from a start on water.
  return { terrain: surfaces.from(from), surfaces };
}

export async function path(map: string, flags: Flags): Promise<void> {
  checkPrepare(flags);
  if (flags.svg !== undefined) refuseToReplace("--svg", flags.svg, "svg");
  const [from, to] = [parsePoint("--from", flags.from), parsePoint("--to", flags.to)];
  const file = await readMap(map, from, flags);
  const { terrain, origin } = file;
  const plan = planOf(optionsOf(flags), terrain.hasCosts);
  const [start, goal] = [placeAt(file, "--from", from), placeAt(file, "--to", to)];
  const router = new Router(terrain);
  const sized = router.forSize(plan.size);
  if (flags.prepare) note(`Preparing took ${formatNumber(prepare(map, sized, plan))} s`);
  const query = { terrain, start, goal };
  const route = router.find(start, goal, plan);
  if (flags.svg !== undefined) await writeSvg(flags.svg, picture(query, route?.path ?? []));
  if (route && origin) route.path = route.path.map((cell) => shifted(cell, origin));
  if (flags.json) print(JSON.stringify(route));
  else if (route) print(describe(to, route));
  else print(`No path: ${whyNoPath(query, sized.terrain, file)}.`);
}

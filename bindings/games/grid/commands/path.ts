import { resolve } from "node:path";
import { InputError, quote, within } from "../../../game/errors.js";
import { parseValue } from "../../../game/settings.js";
import { type Shape, toElement } from "../../../game/shapes.js";
import { formatPlace, pointOf, type Query } from "../search/attempt.js";
import { checkPoint, parsePoint } from "../search/cells.js";
import { parseMap } from "../formats/map-file.js";
import { picture } from "../view/picture.js";
import { planOf } from "../search/plan.js";
import { findRoute } from "../search/route.js";
import { formatLength } from "../view/text.js";
import type { PathOptions, Route } from "../types.js";
import { plural } from "../../../stats/format.js";
import { readStandardInput, readText, writeWhole } from "../../../node/files.js";
import { note } from "../../../node/output.js";
import { MAX_MEGABYTES } from "./files.js";

interface Flags {
  from: string;
  to: string;
  algorithm?: string;
  neighbours?: string;
  corners?: string;
  nearest?: boolean;
  turns?: boolean;
  budget?: string;
  svg?: string;
  json?: boolean;
}

function optionsOf({ algorithm, neighbours, corners, nearest, turns, budget }: Flags): PathOptions {
  return {
    algorithm,
    corners,
    nearest,
    neighbours: neighbours && parseValue(neighbours),
    budget: budget && parseValue(budget),
    points: turns ? "turns" : "cells",
  } as PathOptions;
}

function describe({ terrain, start, goal }: Query, route: Route | null): string {
  if (!route) {
    const wall = [start, goal].find((place) => !terrain.isFree(...pointOf(place)));
    return `No path: ${wall === undefined ? "walls cut the goal off" : `${formatPlace(wall)} is a wall`}.`;
  }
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

export async function path(map: string, flags: Flags): Promise<void> {
  const plan = planOf(optionsOf(flags), false);
  if (flags.svg !== undefined && resolve(flags.svg) === resolve(map)) {
    throw new InputError(`--svg ${quote(flags.svg)} would overwrite the map`);
  }
  const text = map === "-" ? await readStandardInput(MAX_MEGABYTES) : readText(map, MAX_MEGABYTES);
  const terrain = within(map === "-" ? "standard input" : map, () => parseMap(text));
  const [start, goal] = (["from", "to"] as const).map((name) =>
    checkPoint(terrain, `--${name}`, parsePoint(`--${name}`, flags[name])),
  );
  const query = { terrain, start, goal };
  const route = findRoute(terrain, start, goal, plan);
  if (flags.svg !== undefined) await writeSvg(flags.svg, picture(query, route?.path ?? []));
  console.log(flags.json ? JSON.stringify(route) : describe(query, route));
}

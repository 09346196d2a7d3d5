// A Tiled map on disk, with its tilesets, templates and project.

import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { InputError, quote } from "../../../core/errors.js";
import { readText } from "../../../node/files.js";
import { warn } from "../../../node/output.js";
import { loadMap, PROJECT_FILE } from "../formats/tiled/load.js";
import { flattened, listed, type TiledMap } from "../formats/tiled/map.js";
import { classOf } from "../formats/tiled/marks.js";
import { parseTiled } from "../formats/tiled/parse.js";
import { readTiled } from "../formats/tiled/terrain.js";
import type { Terrain } from "../kernel/terrain.js";
import type { Point } from "../types.js";
import { MAX_MEGABYTES } from "./files.js";

export interface TiledFlags {
  layer?: string;
  property?: string;
  costs?: string;
  project?: string;
  classes?: boolean;
}

function projectsIn(folder: string): string[] {
  try {
    const names = readdirSync(folder);
    return names.filter((name) => PROJECT_FILE.test(name));
  } catch {
    return [];
  }
}

/** A map does not name its project, so the nearest one in its folder or above is taken. */
function projectOf(map: string, folder: string = resolve(dirname(map))): string | undefined {
  const all = projectsIn(folder);
  if (all.length === 0)
    return dirname(folder) === folder ? undefined : projectOf(map, dirname(folder));
  const name = all.length === 1 ? all[0] : all.find((each) => parse(each).name === parse(map).name);
  return name && join(folder, name);
}

function warnOfClasses({ layers }: TiledMap): void {
  const objects = flattened(layers).flatMap((layer) => listed(layer.objects));
  const classes = objects.filter(({ point }) => !point).flatMap((object) => classOf(object) || []);
  if (classes.length === 0) return;
  const names = quote([...new Set(classes)]);
  warn(
    `no Tiled project was found, so the objects' classes ${names} set no properties; name one with --project`,
  );
}

export async function readTiledFile(
  text: string,
  path: string,
  flags: TiledFlags,
): Promise<{ terrain: Terrain; origin?: Point }> {
  const { property, costs, classes } = flags;
  const layer = flags.layer?.split("|").filter(Boolean);
  const usesProperties = !layer || property !== undefined;
  const usesClasses = classes && (usesProperties || costs !== undefined);
  const project = flags.project ?? (usesClasses ? projectOf(path) : undefined);
  const read = (file: string): string | undefined =>
    existsSync(file) && statSync(file).isFile() ? readText(file, MAX_MEGABYTES) : undefined;
  try {
    const map = await loadMap(parseTiled(text), path, read, project);
    const terrain = readTiled(map, { layer, property, costs, classes });
    if (classes && usesProperties && !project) warnOfClasses(map);
    return { terrain, origin: map.origin };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${path === "-" ? "standard input" : path}: ${error.message}`);
  }
}

// playout/grid/tiled: loads a map as Tiled saves it. It is separate to keep playout/grid small.

import { InputError, quote } from "../../core/errors.js";
import { loadMap } from "./formats/tiled/load.js";
import { isTiled } from "./formats/tiled/map.js";
import { parseTiled } from "./formats/tiled/parse.js";
import { checkNames } from "./search/plan.js";
import type { Point } from "./types.js";

export interface LoadOptions {
  /** Gives a file's text, or undefined if there is no such file. By default, files are fetched. */
  read?: (path: string) => string | undefined | Promise<string | undefined>;
  /** The path of the `.tiled-project` file that defines the map's classes. */
  project?: string;
}

/** A map in the shape of Tiled's JSON, with its tilesets, templates and classes filled in. */
export interface LoadedMap {
  width: number;
  height: number;
  /** Tiled's coordinates of the grid's cell `[0, 0]`. Only an infinite map moves it. */
  origin: Point;
  layers: { name: string; type?: string }[];
}

async function fetchText(url: string): Promise<string | undefined> {
  const response = await fetch(url).catch(() => {
    throw new InputError(
      `cannot fetch ${quote(url)}: to read from disk, pass a function as "read"`,
    );
  });
  return response.ok ? response.text() : undefined;
}

/** Loads a `.tmx` or `.tmj` map and the files that it refers to, for `Grid.fromTiled`. */
export async function loadTiled(path: string | URL, options: LoadOptions = {}): Promise<LoadedMap> {
  checkNames(options, ["read", "project"]);
  const { read = fetchText, project } = options;
  if (isTiled(String(path))) {
    throw new InputError('loadTiled takes a path, not the text: return that from "read"');
  }
  const text = await read(String(path));
  if (text === undefined) throw new InputError(`the map ${quote(String(path))} was not found`);
  const map = await loadMap(parseTiled(String(text)), String(path), read, project);
  map.lacksProject = !project;
  return { origin: [0, 0], ...map };
}

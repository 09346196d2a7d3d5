// The element's maps: from its `map` attribute, a URL, or a visitor's files.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { jsonReplacer } from "../../../core/data.js";
import { InputError, within } from "../../../core/errors.js";
import { formatNumber } from "../../../stats/format.js";
import { bytesOf, fetchFile, type Origin } from "../../../web/base/files.js";
import { parseMap } from "../formats/map-file.js";
import { loadMap, PROJECT_FILE, type ReadFile } from "../formats/tiled/load.js";
import { flattened, isTiled } from "../formats/tiled/map.js";
import { parseTiled } from "../formats/tiled/parse.js";
import { readTiled } from "../formats/tiled/terrain.js";
import type { Terrain } from "../kernel/terrain.js";
import { checkSize } from "../search/cells.js";
import type { Members } from "./types.js";

/** The map is made and drawn on the page's thread. */
const MOST_CELLS = 2 ** 21;
const MOST_BYTES = 20_000_000;

export const MAP_FILES = ".map,.txt,.tmx,.tmj,.json,.tsx,.tsj,.tx,.tj,.tiled-project";

export function checkCells(width: number, height: number): void {
  checkSize(width, height);
  if (width * height <= MOST_CELLS) return;
  const most = formatNumber(MOST_CELLS);
  throw new InputError(`the element shows up to ${most} cells, not ${width}×${height}`);
}

/** The attributes for Tiled do not apply to a map of another format. */
export function terrainOf(name: string, text: string, element: Members): Terrain {
  const options = {
    layer: element.layer ? String(element.layer).split("|") : undefined,
    property: element.property || undefined,
    classes: element.classes !== "false",
  };
  return within(name, () => {
    const terrain = isTiled(text) ? readTiled(parseTiled(text), options) : parseMap(String(text));
    checkCells(terrain.width, terrain.height);
    return terrain;
  });
}

/** The names that `layer` can take. A map that is damaged, or of another format, has none. */
export function layerNames(text: string): string[] {
  try {
    const layers = isTiled(text) ? flattened(parseTiled(text).layers) : [];
    return layers.filter(({ type }) => type !== "imagelayer").map(({ name }) => String(name));
  } catch {
    return [];
  }
}

const textOf = async (file: File): Promise<string> =>
  legacyHookDecode(await bytesOf(file, MOST_BYTES));

/** A visitor's map can refer only to the files that came with it, and never causes a request. */
function readerFor({ url, files }: Origin): ReadFile {
  return async (path) => {
    const name = path.replace(/.*\//, "");
    const file = url
      ? await fetchFile(path, new AbortController().signal).catch(() => undefined)
      : files.find((each) => each.name === name);
    return file && textOf(file);
  };
}

/** The map among these files, as one text that needs no other file. */
export async function readMapFiles(origin: Origin, element: Members): Promise<{ map: string }> {
  const { url, files } = origin;
  const file = files.find(({ name }) => /\.(tm[xj]|map)$/i.test(name)) ?? files[0];
  const text = await textOf(file);
  if (!isTiled(text)) return (terrainOf(file.name, text, element), { map: text });
  const project = url ? element.project : files.find(({ name }) => PROJECT_FILE.test(name))?.name;
  const map = within(file.name, () => parseTiled(text));
  within(file.name, () => checkCells(map.width, map.height));
  await loadMap(map, url ?? file.name, readerFor(origin), project);
  return { map: JSON.stringify(map, jsonReplacer) };
}

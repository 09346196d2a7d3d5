// A map file of either format.

import { InputError } from "../../../core/errors.js";
import type { Terrain } from "../kernel/terrain.js";
import type { TiledOptions } from "../types.js";
import { parseMap } from "./map-file.js";
import { readTiled } from "./tiled.js";

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new InputError(`not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
}

/** Throws for Tiled's other format, and for its options on a map that is not Tiled's. */
export function isTiled(text: string, options: TiledOptions): boolean {
  const first = text.trimStart()[0];
  if (first === "<") throw new InputError("Tiled's XML is not supported: save the map as .tmj");
  const given = Object.entries(options).find(([, value]) => value !== undefined);
  if (given && first !== "{") throw new InputError(`${given[0]} is only for maps from Tiled`);
  return first === "{";
}

export function parseAnyMap(text: string, options: TiledOptions = {}): Terrain {
  return isTiled(text, options) ? readTiled(parseJson(text), options) : parseMap(text);
}

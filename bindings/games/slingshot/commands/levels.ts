// The LEVEL arguments of the slingshot commands.

import { existsSync } from "node:fs";
import { InputError } from "../../../core/errors.js";
import { bundledLevels, findBundled } from "../rules/levels.js";
import { readXml } from "../formats/read-xml.js";
import type { LevelData } from "../types.js";
import { pathsIn, readBytes } from "../../../node/files.js";
import { warn } from "../../../node/output.js";

export type Loaded =
  { name: string; level: LevelData; warnings?: string[] } | { name: string; error: string };

function orError(name: string, load: () => Loaded[]): Loaded[] {
  try {
    return load();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ name, error: error.message }];
  }
}

function readLevel(name: string): Loaded {
  const warnings: string[] = [];
  const level = readXml(readBytes(name, 5), (message) => warnings.push(message));
  for (const message of warnings) warn(`${name}: ${message}`);
  return { name, level, warnings };
}

/** Each is a file, a folder, or a bundled level's number or name. None means all the bundled ones. */
export function loadLevels(names: string[]): Loaded[] {
  if (names.length === 0) return bundledLevels();
  const fromFile = (name: string): Loaded[] => orError(name, () => [readLevel(name)]);
  return names.flatMap((name): Loaded[] => {
    const bundled = !existsSync(name) && findBundled(name);
    if (bundled === undefined && /^\d+$/.test(name)) {
      return [{ name, error: `the bundled levels are 1 to ${bundledLevels().length}` }];
    }
    return bundled ? [bundled] : orError(name, () => pathsIn(name, ".xml").flatMap(fromFile));
  });
}

// Where levels come from: the package's own, or files.

import bundled from "#build/levels";
import { InputError } from "../../../core/errors.js";
import type { InputFile } from "../../../core/inputs.js";
import { readXml } from "../formats/read-xml.js";
import { whyUnplayable } from "./score.js";
import type { LevelData, Sizes } from "../types.js";

export interface NamedLevel {
  name: string;
  level: LevelData;
}

/** A level as an experiment plays it. */
export interface SizedLevel extends NamedLevel {
  sizes: Sizes;
}

let own: NamedLevel[] | undefined;

/** From the easiest to the hardest. */
export function bundledLevels(): NamedLevel[] {
  const files = (): [string, string][] => JSON.parse(bundled);
  return (own ??= files().map(([name, xml]) => ({ name, level: readXml(xml) })));
}

/** By its number from 1, or its name. */
export function findBundled(wanted: string): NamedLevel | undefined {
  return bundledLevels().find(({ name }, i) => name === wanted || i + 1 === Number(wanted));
}

export function readPlayable(
  source: string | Uint8Array,
  warn?: (message: string) => void,
): LevelData {
  const level = readXml(source, warn);
  const why = whyUnplayable(level);
  if (why) throw new InputError(why);
  return level;
}

/** One bad file does not stop the rest. */
export function playableLevels(files: (InputFile & { sizes: Sizes })[]): {
  levels: SizedLevel[];
  warnings: string[];
} {
  const levels = new Map<string, SizedLevel>();
  const warnings: string[] = [];
  for (const { name, bytes, sizes } of files) {
    try {
      const misspelt: string[] = [];
      const level = readPlayable(bytes, (message) => misspelt.push(`${name}: ${message}`));
      warnings.push(...misspelt);
      const unique = levels.has(name) ? `${name}#${levels.size + 1}` : name;
      levels.set(unique, { name: unique, level, sizes });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(`${name} is left out: ${error.message}`);
    }
  }
  return { levels: [...levels.values()], warnings };
}

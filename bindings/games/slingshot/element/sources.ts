// Where the element's level comes from.

import { InputError, quote, within } from "../../../core/errors.js";
import { bundledLevels, findBundled, type NamedLevel, readPlayable } from "../rules/levels.js";
import { bytesOf } from "../../../web/base/files.js";
import type { Members } from "./types.js";

const MOST_BYTES = 5_000_000;

/** With what its reader had to warn of, such as a misspelt attribute. */
export type ReadLevel = NamedLevel & { warnings?: string[] };

function levelIn(name: string, content: string | Uint8Array): ReadLevel {
  const warnings: string[] = [];
  const level = within(name, () => readPlayable(content, (warning) => warnings.push(warning)));
  return { name, level, warnings };
}

export async function readLevelFile(file: File): Promise<{ file: NamedLevel }> {
  return { file: levelIn(file.name, await bytesOf(file, MOST_BYTES)) };
}

export function levelOf({ level, xml, file }: Members & { file?: NamedLevel }): NamedLevel {
  if (xml) return { ...levelIn("xml", xml), ...(typeof level === "string" && { name: level }) };
  if (file) return file;
  const found = findBundled(String(level).trim().toLowerCase());
  if (found) return found;
  const all = bundledLevels();
  throw new InputError(
    `level must be a number from 1 to ${all.length} or a name such as "${all[0].name}", not ${quote(level)}`,
  );
}

/** "07-hilltop" as "7. Hilltop". A file keeps its name. */
export function titleOf(name: string): string {
  const [, number, words] = /^0*(\d+)-([a-z-]+)$/.exec(name) ?? [];
  return words
    ? `${number}. ${words[0].toUpperCase()}${words.slice(1).replaceAll("-", " ")}`
    : name;
}

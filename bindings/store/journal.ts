// generations.jsonl: the scores of each generation of a tuning, one line each. A line is found by
// a hash of all that its scores depend on, so it can only ever be used for the same episodes.

import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../core/inputs.js";
import { readText, usingFile } from "../node/files.js";
import { warn } from "../node/output.js";
import { plural } from "../stats/format.js";
import type { Scores } from "../tune/scores.js";
import type { Journal } from "../tune/search.js";

const FILE = "generations.jsonl";
const MAX_MEGABYTES = 500;
const LINE = /^\["([\da-f]+)","([\da-f]+)",(.*)\]$/;

const checksumOf = (key: string, json: string): string => hashOf(key + json).slice(0, 8);

export const hasJournal = (folder: string): boolean => existsSync(join(folder, FILE));

export function openJournal(folder: string): Journal {
  const path = join(folder, FILE);
  const text = hasJournal(folder) ? readText(path, MAX_MEGABYTES) : "";
  const held = new Map<string, Scores>();
  let damaged = 0;
  for (const line of text.split("\n").filter((each) => each.trim())) {
    const [, key, checksum, json] = LINE.exec(line.trim()) ?? [];
    if (key && checksum === checksumOf(key, json)) held.set(key, JSON.parse(json));
    else damaged++;
  }
  // A kill may have cut the last line short.
  let separator = text === "" || text.endsWith("\n") ? "" : "\n";
  return {
    read(key) {
      if (!held.has(key) && damaged > 0) {
        warn(`${path} has ${plural(damaged, "damaged line")}; playing those generations again`);
        damaged = 0;
      }
      return held.get(key);
    },
    write(key, scores) {
      const json = JSON.stringify(scores);
      const line = `${separator}["${key}","${checksumOf(key, json)}",${json}]\n`;
      usingFile("write", path, () => appendFileSync(path, line));
      separator = "";
    },
  };
}

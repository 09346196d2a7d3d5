// The maps that `grade` uses, written out with their right answers.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { seedSchema } from "../../../experiment/setup.js";
import { InputError } from "../../../core/errors.js";
import { check, wholeNumber } from "../../../core/settings.js";
import { usingFile, writeWhole } from "../../../node/files.js";
import { csvTable } from "../../../report/csv.js";
import { formatInput } from "../formats/input.js";
import { formatOutput, OUTPUTS } from "../formats/output.js";
import { sharedEngine } from "../kernel/engine.js";
import { formatCell, formatMap } from "../rules/map.js";
import { type TestMap, testMaps } from "../rules/test-maps.js";
import { print } from "../../../node/output.js";

export interface MapFlags {
  maps?: string;
  seed?: string;
}

const MAX_MAPS = 10_000;

export function mapsFor({ maps = "48", seed = "1" }: MapFlags): TestMap[] {
  return testMaps(check("maps", wholeNumber(1, MAX_MAPS), maps), check("seed", seedSchema, seed));
}

export function answers(flags: MapFlags & { out?: string }): void {
  const out = flags.out ?? "pirates-answers";
  if (existsSync(out) && usingFile("read", out, () => readdirSync(out)).length > 0) {
    throw new InputError(`${out} is not empty: remove it, or name another folder with --out`);
  }
  const tests = mapsFor(flags);
  const rows = tests.map(({ map, spyglass, kind, path }, i) => {
    const folder = String(i + 1).padStart(String(tests.length).length, "0");
    writeWhole(join(out, folder, "input.txt"), formatInput(map, spyglass), false);
    for (const { file, search } of OUTPUTS) {
      const text = formatOutput(sharedEngine().load(map).solve(search).path, 0);
      writeWhole(join(out, folder, file), text, false);
    }
    const answer = path.length > 0 ? ["Win", `${path.length - 1}`] : ["Lose", ""];
    return [folder, formatMap(map), `${spyglass}`, kind, ...answer, path.map(formatCell).join(" ")];
  });
  const head = ["folder", "map", "spyglass", "kind", "answer", "moves", "path"];
  writeWhole(join(out, "answers.csv"), csvTable({ kind: "table", head, rows }));
  print(out);
}

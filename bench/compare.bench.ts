// The memory that `playout compare` takes, relative to its file.

import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { randomStream } from "../bindings/core/random.js";
import { playout } from "./support/command.js";
import { figure, show, times } from "./support/measure.js";

const random = randomStream(1, 0, 0);
const below = (limit: number): number => Math.floor(limit * random());

/** Each header, with a row of about 14 bytes. Shorter rows would pass the limit of rows first. */
const FORMS: Record<string, (row: number) => unknown[]> = {
  "agent,seed,score": (row) => ["ab"[row % 2], row >> 1, below(10_000)],
  "agent,seed,episode,reward": (row) => [
    "ab"[row % 2],
    (row >> 1) % 10,
    Math.floor(row / 20),
    below(1000),
  ],
};

const folder = mkdtempSync(join(tmpdir(), "playout-bench-"));
const file = join(folder, "results.csv");

async function compare(header: string, rows: number): ReturnType<typeof playout> {
  const lines = Array.from({ length: rows }, (_, row) => FORMS[header](row).join());
  writeFileSync(file, `${header}\n${lines.join("\n")}\n`);
  return playout(["compare", file]);
}

const table: string[][] = [];
for (const header of Object.keys(FORMS)) {
  const start = await compare(header, 100);
  const { megabytes, processorSeconds } = await compare(header, 2_950_000);
  const [size, used] = [statSync(file).size / 2 ** 20, megabytes - start.megabytes];
  table.push([header, figure(size), figure(used), times(used / size), figure(processorSeconds)]);
}
rmSync(folder, { recursive: true });
show("compare", ["columns", "file, MB", "memory past start-up, MB", "ratio", "CPU s"], table);

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const PRINT_USAGE = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

export interface Timed {
  seconds: number;
  processorSeconds: number;
  megabytes: number;
  output: string;
}

/** Runs the built command, timed from its start to its exit. `$DIR` is a new empty folder. */
export async function playout(words: string | string[]): Promise<Timed> {
  const folder = mkdtempSync(join(tmpdir(), "playout-bench-"));
  const list = (Array.isArray(words) ? words : words.split(" ")).map((word) =>
    word.replace("$DIR", folder),
  );
  try {
    const began = performance.now();
    const { stdout, stderr } = await promisify(execFile)(
      process.execPath,
      ["--import", PRINT_USAGE, "dist/cli.js", ...list],
      { maxBuffer: 2 ** 28 },
    );
    const seconds = (performance.now() - began) / 1000;
    const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split("\n").at(-1)!);
    const processorSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
    return { seconds, processorSeconds, megabytes: usage.maxRSS / 1024, output: stdout };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** Only Linux tells one thread's processor time, in nanoseconds. */
const PRINT_USAGE = `data:text/javascript,${encodeURIComponent(`
  import { existsSync, readFileSync } from "node:fs";
  const path = "/proc/thread-self/schedstat";
  process.on("exit", () => {
    const thread = existsSync(path) ? parseInt(readFileSync(path, "utf8")) : undefined;
    console.error(JSON.stringify({ ...process.resourceUsage(), thread }));
  });`)}`;

export interface Timed {
  seconds: number;
  processorSeconds: number;
  /** Of those, the main thread's. NaN where the system does not say. */
  mainThreadSeconds: number;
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
    const usage: NodeJS.ResourceUsage & { thread?: number } = JSON.parse(
      stderr.trim().split("\n").at(-1)!,
    );
    const processorSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
    const mainThreadSeconds = (usage.thread ?? NaN) / 1e9;
    return {
      seconds,
      processorSeconds,
      mainThreadSeconds,
      megabytes: usage.maxRSS / 1024,
      output: stdout,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

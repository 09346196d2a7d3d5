// Runs a command to its end, and leaves nothing of it running.

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";

export interface Ending {
  timedOut: boolean;
  /** How it failed, to follow "the program". Empty after exit status 0. */
  failure: string;
}

/** Of standard error's start, and of its end: Java names an error first, and Python last. */
const KEPT_CHARACTERS = 4000;
const MAX_COMPLAINT = 200;
const DRAIN_MILLISECONDS = 200;
const ON_WINDOWS = process.platform === "win32";

const running = new Set<ChildProcess>();

function killGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (ON_WINDOWS) return void spawnSync("taskkill", ["/pid", `${pid}`, "/t", "/f"]);
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The group has ended by itself.
  }
}

// A group of its own gets no signal from the terminal, so it must be ended here.
process.on("exit", () => running.forEach(killGroup));

function complaintIn(errors: string): string {
  const lines = errors.split(/[\r\n]+/).filter((line) => /\w/.test(line));
  const named = lines.findLast((line) => /^\S/.test(line) && /error|exception/i.test(line));
  const line = (named ?? lines.at(-1) ?? "").replace(/\p{Cc}(\[[\d;]*m)?/gu, " ").trim();
  return line && ` (${line.slice(0, MAX_COMPLAINT)})`;
}

/** Rejects if the command cannot be started, or when `signal` aborts. */
export async function runToEnd(
  [program, ...words]: string[],
  cwd: string,
  seconds: number,
  signal: AbortSignal,
): Promise<Ending> {
  signal.throwIfAborted();
  const child = spawn(program, words, {
    cwd,
    env: { ...process.env, PWD: cwd },
    detached: !ON_WINDOWS,
    stdio: ["ignore", "ignore", "pipe"],
  });
  running.add(child);
  let [start, end, timedOut] = ["", "", false];
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    if (start.length < KEPT_CHARACTERS) start += text;
    else end = (end + text).slice(-KEPT_CHARACTERS);
  });
  const closed = new Promise((resolve) => child.once("close", resolve));
  const timer = setTimeout(() => {
    timedOut = true;
    killGroup(child);
  }, 1000 * seconds);
  let status: number | null;
  let killer: string | null;
  try {
    [status, killer] = await once(child, "exit", { signal });
  } finally {
    clearTimeout(timer);
    killGroup(child);
    running.delete(child);
    await Promise.race([closed, delay(DRAIN_MILLISECONDS, undefined, { ref: false })]);
    child.stderr.destroy();
  }
  if (timedOut) return { timedOut, failure: `did not end within ${seconds} s` };
  if (status === 0) return { timedOut, failure: "" };
  const how = killer ? `was ended by ${killer}` : `exited with status ${status}`;
  return { timedOut, failure: how + complaintIn(`${start}\n${end}`.replaceAll(cwd, ".")) };
}

// Starts every child process: agents' programs, referees and students' solvers. None of them
// outlives its time limit or this thread, and nor does anything that it starts.
// Node's modules are asked for at run time, since this code is in the pages' workers too.

import spawn from "cross-spawn";
import { printable, quote } from "../../core/errors.js";
import { heartbeat, now } from "../watch.js";

type Process = import("node:child_process").ChildProcessWithoutNullStreams;

/** Of standard error's start, and of its end: Java names an error first, and Python last. */
const KEPT_CHARACTERS = 4000;
/** The wait for the last output, if something that the child started holds the pipe open. */
const DRAIN_MILLISECONDS = 300;
const TICK_MILLISECONDS = 50;
const CAUSES: Record<string, string> = {
  ENOENT: "was not found",
  ENOTDIR: "was not found",
  EACCES: "is not executable",
};

const onWindows = (): boolean => process.platform === "win32";

/** Reads lists of process groups, and kills those of the last list when its input closes. */
const GUARDIAN =
  "while read -r next; do groups=$next; done; for g in $groups; do kill -9 -$g; done";
const running = new Set<number>();
let guardian: Process | undefined;

/** The guardian's input closes when this thread ends, even by SIGKILL. */
function guard(): void {
  if (onWindows()) return;
  if (!guardian) {
    guardian = spawn("/bin/sh", ["-c", GUARDIAN], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    }) as Process;
    guardian.on("error", () => {}).unref();
    (guardian.stdin.on("error", () => {}) as import("node:net").Socket).unref();
  }
  guardian.stdin.write(`${[...running].join(" ")}\n`);
}

function killGroup(pid: number): void {
  if (onWindows()) return void spawn.sync("taskkill", ["/pid", `${pid}`, "/t", "/f"]);
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The group has ended by itself.
  }
}

export interface Ending {
  /** As it reads after "it", such as "exited with status 1". */
  how: string;
  status?: number | null;
  /** The system's error code, if the program could not be started. */
  startError?: string;
}

export class Child {
  readonly ended: Promise<Ending>;
  #process?: Process;
  #stderrStart = "";
  #stderrEnd = "";

  constructor([program, ...words]: string[], onOutput: (text: string) => void, cwd?: string) {
    this.ended = new Promise((resolve) => {
      const notStarted = ({ code = "an error" }: NodeJS.ErrnoException): void => {
        const how = `could not be started: ${quote(program)} ${CAUSES[code] ?? `gave ${code}`}`;
        resolve({ how, startError: code });
      };
      try {
        const env = cwd ? { ...process.env, PWD: cwd } : process.env;
        // In a group of its own, so that whatever it starts ends with it.
        this.#process = spawn(program, words, { cwd, env, detached: !onWindows() }) as Process;
      } catch (error) {
        return notStarted(error as Error);
      }
      this.#follow(this.#process.on("error", notStarted), onOutput, resolve);
    });
  }

  #follow(child: Process, onOutput: (text: string) => void, end: (ending: Ending) => void): void {
    if (child.pid === undefined) return;
    running.add(child.pid);
    guard();
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", onOutput);
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      if (this.#stderrStart.length < KEPT_CHARACTERS) this.#stderrStart += text;
      else this.#stderrEnd = (this.#stderrEnd + text).slice(-KEPT_CHARACTERS);
    });
    child.on("exit", (status, signal) => {
      this.kill();
      const how = signal ? `was killed by ${signal}` : `exited with status ${status}`;
      const pipes = [child.stdout, child.stderr];
      const timer = setTimeout(() => pipes.map((pipe) => pipe.destroy()), DRAIN_MILLISECONDS);
      child.on("close", () => (clearTimeout(timer), end({ how, status })));
    });
  }

  /** The start and the end of what it has written to standard error, as plain text. */
  get stderr(): string {
    return printable(this.#stderrStart + this.#stderrEnd).trim();
  }

  write(text: string): void {
    this.#process?.stdin?.write(text);
  }

  closeInput(): void {
    this.#process?.stdin?.end();
  }

  kill(): void {
    const pid = this.#process?.pid;
    if (pid === undefined || !running.delete(pid)) return;
    killGroup(pid);
    guard();
  }
}

/** Calls `onLate` after this long, unless the result is called first. The thread shows that it is alive. */
export function deadline(seconds: number, onLate: () => void): () => void {
  const due = now() + 1000 * seconds;
  const tick = (): void => {
    heartbeat();
    const left = due - now();
    if (left > 0) timer = setTimeout(tick, Math.min(left, TICK_MILLISECONDS));
    else onLate();
  };
  let timer = setTimeout(tick, Math.min(1000 * seconds, TICK_MILLISECONDS));
  return () => clearTimeout(timer);
}

export interface Outcome extends Ending {
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

const KEPT_OUTPUT = 2 ** 20;

/** Runs a command that gets no input. Of its output, the last megabyte is kept. */
export async function runToEnd(
  words: string[],
  { seconds, cwd, signal }: { seconds: number; cwd?: string; signal?: AbortSignal },
): Promise<Outcome> {
  signal?.throwIfAborted();
  let [stdout, timedOut] = ["", false];
  const child = new Child(words, (text) => (stdout = (stdout + text).slice(-KEPT_OUTPUT)), cwd);
  const kill = (): void => child.kill();
  const cancel = deadline(seconds, () => ((timedOut = true), kill()));
  signal?.addEventListener("abort", kill);
  child.closeInput();
  const ending = await child.ended;
  cancel();
  signal?.removeEventListener("abort", kill);
  signal?.throwIfAborted();
  const how = timedOut ? `did not end within ${seconds} s` : ending.how;
  return { ...ending, how, timedOut, stdout, stderr: child.stderr };
}

/** `problem`, with the last of what the program wrote to standard error. */
export function withStderr(problem: string, stderr: string): string {
  return stderr ? `${problem}; its stderr ends: ${stderr.slice(-1000)}` : problem;
}

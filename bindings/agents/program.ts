// A user's program as an agent: a child process that answers each line of JSON with one of its own.
// Node's modules are asked for at run time, since this code is in the pages' workers too.

import { jsonReplacer } from "../core/data.js";
import { InputError, quote } from "../core/errors.js";
import { hashOf, type Input } from "../core/inputs.js";
import { AGENT_STREAM, quickStream } from "../core/random.js";
import { heartbeat, now, watcher } from "./watch.js";

export const PROGRAM_PREFIX = "exec:";
/** The name of a program's only input file, which holds a `Command`. */
export const PROGRAM_FILE = "program.json";

export interface Command {
  words: string[];
  /** By path, the hashes of the scripts or the executable that the words name. A run keeps no copy. */
  files: Record<string, string>;
}

const MAX_LINE_MEGABYTES = 64;
const KEPT_STDERR = 1000;
const LAST_OUTPUT_MILLISECONDS = 500;
const TICK_MILLISECONDS = 100;
/** How long a program may take to end by itself, once its input has ended. */
const GRACE_MILLISECONDS = 50;

/** What is wrong with a program, as it reads after "it". */
export class ProgramFault extends Error {
  constructor(
    problem: string,
    /** If not, no episode is to blame, and none would fare better. */
    readonly started: boolean,
  ) {
    super(problem);
  }
}

type Child = import("node:child_process").ChildProcessWithoutNullStreams;

function spawn(program: string, words: string[]): Child {
  // In a group of its own, so that whatever it starts ends with it.
  const detached = process.platform !== "win32";
  return process.getBuiltinModule("child_process").spawn(program, words, { detached });
}

/** Kills the program's group when this thread is gone, even by SIGKILL, which closes its input. */
function guard({ pid }: Child): Child | undefined {
  if (process.platform === "win32" || pid === undefined) return undefined;
  return spawn("/bin/sh", ["-c", `read _; kill -9 -${pid}`]).on("error", () => {});
}

class Process {
  /** Once it is set, the process is no longer used. */
  fault?: string;
  readonly ended: Promise<unknown>;
  readonly #child: Child;
  readonly #timer = setInterval(() => this.#tick(), TICK_MILLISECONDS);
  #waiting?: { since: number; resolve(answer: unknown): void; reject(fault: Error): void };
  #line = "";
  #stderr = "";

  constructor([program, ...words]: string[]) {
    const child = (this.#child = spawn(program, words));
    const guardian = guard(child);
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.#read(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-KEPT_STDERR);
    });
    child.on("error", ({ code }: NodeJS.ErrnoException) => {
      const reason = { ENOENT: "was not found", EACCES: "is not executable" }[code as string];
      this.#fail(`could not be started: ${quote(program)} ${reason ?? `gave ${code}`}`);
    });
    child.on("exit", (status, signal) => {
      this.#kill();
      guardian?.kill("SIGKILL");
      const fail = (): void =>
        this.#fail(signal ? `was killed by ${signal}` : `exited with status ${status}`);
      // Its last output is read first, unless something that it started holds the pipe open.
      child.on("close", fail);
      setTimeout(fail, LAST_OUTPUT_MILLISECONDS);
    });
    const closing = (each?: Child): unknown => each && new Promise((end) => each.on("close", end));
    this.ended = Promise.all([child, guardian].map(closing));
  }

  exchange(message: object): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.fault) return reject(new ProgramFault(this.fault, true));
      this.#waiting = { since: now(), resolve, reject };
      this.#child.stdin.write(`${JSON.stringify(message, jsonReplacer)}\n`);
    });
  }

  stop(): Promise<unknown> {
    this.#child.stdin.end();
    setTimeout(() => this.#fail("was stopped"), GRACE_MILLISECONDS);
    return this.ended;
  }

  #read(text: string): void {
    if (this.fault) return;
    this.#line += text;
    if (this.#line.length > MAX_LINE_MEGABYTES * 2 ** 20) {
      return this.#fail(`flooded its output: over ${MAX_LINE_MEGABYTES} MB with no line end`);
    }
    if (!text.includes("\n")) return;
    const [first, extra] = this.#line.trim().split(/\s*\n\s*/, 2);
    this.#line = "";
    if (!first) return;
    let answer: unknown;
    try {
      answer = JSON.parse(first);
    } catch {
      return this.#fail(`printed ${quote(first)}, which is not JSON (print notes to stderr)`);
    }
    if (extra || !this.#waiting) {
      return this.#fail(`printed more than one line for a call: ${quote(extra ?? first)}`);
    }
    this.#waiting.resolve(answer);
    this.#waiting = undefined;
  }

  /** The thread is alive while it waits, and keeps the time itself: it can say more of the cause. */
  #tick(): void {
    if (!this.#waiting) return;
    heartbeat();
    if (now() - this.#waiting.since < 1000 * watcher.timeout) return;
    const cause = this.#line
      ? `${quote(this.#line)} has no line end`
      : "does it flush its output after each line?";
    this.#fail(`gave no answer in ${watcher.timeout} s (${cause})`);
  }

  #fail(problem: string): void {
    const stderr = this.#stderr.trim();
    this.fault ??= stderr ? `${problem}; its stderr ends: ${stderr}` : problem;
    clearInterval(this.#timer);
    this.#kill();
    this.#waiting?.reject(new ProgramFault(this.fault, this.#child.pid !== undefined));
    this.#waiting = undefined;
  }

  #kill(): void {
    try {
      process.kill(-this.#child.pid!, "SIGKILL");
    } catch {
      // The group has ended, or this is Windows, which has none.
      this.#child.kill("SIGKILL");
    }
  }
}

function checkFile(source: string, path: string, hash: string): void {
  const { existsSync, readFileSync } = process.getBuiltinModule("fs");
  if (!existsSync(path)) throw new InputError(`agent ${source}: there is no ${path} here`);
  if (hashOf(readFileSync(path)) === hash) return;
  throw new InputError(`agent ${source}: ${path} has changed since the run began`);
}

export class Program {
  static readonly #all = new Map<string, Program>();
  readonly #command: Command;
  /** Keeps two programs that meet in a game from drawing the same random numbers. */
  readonly #salt: number;
  #process?: Process;
  #episode = { episode: 0, seed: 0 };
  #first = true;

  private constructor({ source, files }: Input, role: string) {
    if (!globalThis.process) throw new InputError("a program can only be an agent in Node");
    this.#command = JSON.parse(new TextDecoder().decode(files[0].bytes));
    this.#salt = parseInt(hashOf(role + source).slice(0, 8), 16);
    for (const [path, hash] of Object.entries(this.#command.files)) checkFile(source, path, hash);
  }

  /** A thread has one process for each command, and another where that is the opponent. */
  static of(digest: string, input: Input, isOpponent = false): Program {
    const role = isOpponent ? "opponent " : "";
    if (!this.#all.has(role + digest)) this.#all.set(role + digest, new Program(input, role));
    return this.#all.get(role + digest)!;
  }

  static async stopAll(): Promise<void> {
    await Promise.all([...this.#all.values()].map((program) => program.#process?.stop()));
  }

  begin(seed: number, episode: number): void {
    const draw = quickStream(seed, episode, AGENT_STREAM)() * 2 ** 32;
    this.#episode = { episode, seed: (draw ^ this.#salt) >>> 1 };
    this.#first = true;
  }

  async ask(call: string, input: object): Promise<unknown> {
    const message = { call, ...this.#episode, first: this.#first, ...input };
    this.#first = false;
    try {
      return await (this.#process ??= new Process(this.#command.words)).exchange(message);
    } catch (fault) {
      // The next episode, if the run goes on, gets a new process.
      this.#process = undefined;
      throw fault;
    }
  }
}

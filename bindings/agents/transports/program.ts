// A user's program as an agent: a child process that answers each line of JSON with one of its own.

import { asJson } from "../../core/data.js";
import { quote } from "../../core/errors.js";
import { hashOf, type Input } from "../../core/inputs.js";
import { AGENT_STREAM, quickStream } from "../../core/random.js";
import { Fault } from "../../core/thrown.js";
import { now, START_UP_SECONDS, tooSlow, watcher } from "../watch.js";
import { wordsOf } from "./command-line.js";
import { Child, deadline, withStderr } from "./supervisor.js";
import { StartUpFault, type Transport } from "./transport.js";

const MAX_LINE_MEGABYTES = 64;
/** How long a program may take to end by itself, once its input has ended. */
const GRACE_MILLISECONDS = 50;

/** One process of a program. After a fault it is not used again. */
class Connection {
  hasAnswered = false;
  /** How its failure came about, once it has failed. */
  failure?: { problem: string; cause: "start" | "exit" | "time" | "output" };
  readonly #child: Child;
  #waiting?: { resolve(answer: unknown): void; reject(fault: Error): void };
  #line = "";

  constructor(words: string[]) {
    this.#child = new Child(words, (text) => this.#read(text));
    void this.#child.ended.then(({ how, startError }) =>
      this.#fail(how, startError ? "start" : "exit"),
    );
  }

  exchange(message: object): Promise<unknown> {
    const { timeout } = watcher;
    const isStartUp = !this.hasAnswered;
    const cancel = deadline(timeout + (isStartUp ? START_UP_SECONDS : 0), () => {
      const hint = this.#line
        ? `${quote(this.#line)} has no line end`
        : "does it flush its output after each line?";
      this.#fail(`${tooSlow(timeout, isStartUp)} (${hint})`, "time");
    });
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(new Fault(this.failure.problem));
      this.#waiting = { resolve, reject };
      this.#child.write(`${asJson(message)}\n`);
    }).finally(cancel);
  }

  /** Whether it ends within this time, without having been asked anything. */
  endsUnasked(seconds: number): Promise<boolean> {
    return new Promise((resolve) => {
      const cancel = deadline(seconds, () => resolve(false));
      void this.#child.ended.then(() => (cancel(), resolve(true)));
    });
  }

  stop(): Promise<unknown> {
    this.#child.closeInput();
    setTimeout(() => this.#child.kill(), GRACE_MILLISECONDS);
    return this.#child.ended;
  }

  #read(text: string): void {
    if (this.failure) return;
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
    this.hasAnswered = true;
    this.#waiting.resolve(answer);
    this.#waiting = undefined;
  }

  #fail(problem: string, cause: NonNullable<Connection["failure"]>["cause"] = "output"): void {
    this.failure ??= { problem: withStderr(problem, this.#child.stderr), cause };
    this.#child.kill();
    this.#waiting?.reject(new Fault(this.failure.problem));
    this.#waiting = undefined;
  }
}

/** The programs that are known to start on this thread. */
const startable = new Set<string>();

export class ProgramTransport implements Transport {
  readonly kind = "program";
  readonly #source: string;
  readonly #words: string[];
  /** Keeps two programs that meet in a game from drawing the same random numbers. */
  readonly #salt: number;
  #connection?: Connection;
  #episode = { episode: 0, seed: 0 };
  #first = true;

  constructor(input: Input, seat?: number) {
    this.#source = input.source;
    this.#words = wordsOf(input, "agent");
    this.#salt = parseInt(hashOf(`${seat ?? ""}${input.source}`).slice(0, 8), 16);
  }

  get isStarting(): boolean {
    return !this.#connection?.hasAnswered;
  }

  begin(seed: number, episode: number): void {
    const draw = quickStream(seed, episode, AGENT_STREAM)() * 2 ** 32;
    this.#episode = { episode, seed: (draw ^ this.#salt) >>> 1 };
    this.#first = true;
  }

  async call(call: string, input: unknown): Promise<unknown> {
    const message = { call, ...this.#episode, first: this.#first, ...(input as object) };
    this.#first = false;
    const began = now();
    const connection = (this.#connection ??= new Connection(this.#words));
    try {
      const answer = await connection.exchange(message);
      startable.add(this.#source);
      return answer;
    } catch (fault) {
      // The next game, if the run goes on, gets a new process.
      this.#connection = undefined;
      if (await this.#canStart(connection, (now() - began) / 1000)) throw fault;
      throw new StartUpFault((fault as Error).message);
    }
  }

  /** A program that exits before its first answer is started again, to see if the call was the cause. */
  async #canStart({ failure }: Connection, seconds: number): Promise<boolean> {
    if (failure?.cause === "start") return false;
    if (startable.has(this.#source) || failure?.cause === "output") return true;
    if (failure?.cause === "time") return false;
    this.#connection = new Connection(this.#words);
    if (await this.#connection.endsUnasked(0.3 + 3 * seconds)) return false;
    startable.add(this.#source);
    return true;
  }

  stop(): Promise<unknown> | void {
    const connection = this.#connection;
    this.#connection = undefined;
    return connection?.stop();
  }
}

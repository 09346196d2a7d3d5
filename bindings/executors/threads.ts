// Calls tasks on threads: the caller's end of the protocol in tasks.ts.

import { InputError } from "../core/errors.js";
import type { Call, Reply } from "./tasks.js";

export interface CallOptions<Event> {
  /** Gets what the task reports. */
  on?: (event: Event) => void;
  /** Ends the task's thread, whatever it is doing. The call rejects with the signal's reason. */
  signal?: AbortSignal;
}

const LAST_TASK_MILLISECONDS = 500;

interface Thread {
  postMessage(call: Call): void;
  terminate(): unknown;
  /** Set for each call. */
  receive?: (reply: Reply) => void;
  ended?: (error: unknown) => void;
}

export class ThreadEnded extends Error {
  /** As it reads after "it", for code that was running on the thread. */
  readonly problem: string;

  constructor(reason: string) {
    super(`a worker thread ended early (${reason})`);
    this.problem = /OUT_OF_MEMORY/.test(reason)
      ? "ran out of memory"
      : `ended its thread (${reason})`;
  }
}

function startThread(script: string): Thread {
  const end = (reason: string): void => thread.ended?.(new ThreadEnded(reason));
  let thread: Thread;
  if (globalThis.process?.versions?.node) {
    const { Worker } = process.getBuiltinModule("worker_threads");
    // The parent's flags, such as --input-type=module, would change how the script is read.
    thread = new Worker(script, { eval: true, execArgv: [] })
      .on("message", (reply) => thread.receive?.(reply))
      .on("error", (error) => end(String(error)))
      .on("exit", (code) => end(`exit code ${code}`));
  } else {
    const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const worker = (thread = new Worker(url));
    worker.onmessage = ({ data }) => thread.receive?.(data);
    worker.onerror = ({ message }) => end(message ?? "it could not start");
    URL.revokeObjectURL(url);
  }
  return thread;
}

let threadsEnding = 0;

/**
 * Node 20 aborts the process if a background compile asks for a garbage collection task while its
 * thread ends. So those tasks are off for that moment. Later versions need them on.
 */
async function endThread(thread: Thread): Promise<void> {
  if (!globalThis.process?.versions?.node?.startsWith("20."))
    return void (await thread.terminate());
  const { setFlagsFromString } = process.getBuiltinModule("v8");
  if (threadsEnding++ === 0) setFlagsFromString("--no-incremental-marking-task");
  await thread.terminate();
  if (--threadsEnding === 0) setFlagsFromString("--incremental-marking-task");
}

/** Up to `most` threads, each running `script`. One starts when there is work for it. */
export class Threads {
  readonly #all = new Set<Thread>();
  readonly #idle = new Set<Thread>();
  readonly #waiting: (() => void)[] = [];
  #closed: DOMException | undefined;

  constructor(
    private readonly script: string,
    private readonly most: number,
  ) {}

  call<Result, Event = never>(
    name: string,
    input: unknown,
    { on, signal }: CallOptions<Event> = {},
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push(() => {
        if (signal?.aborted || this.#closed) return reject(signal?.reason ?? this.#closed);
        const [thread = startThread(this.script)] = this.#idle;
        this.#all.add(thread);
        this.#idle.delete(thread);
        const end = (error: unknown): void => {
          reject(error);
          void endThread(thread);
          this.#all.delete(thread);
          this.#idle.delete(thread);
          release();
        };
        const abort = (): void => end(signal!.reason);
        const release = (): void => {
          thread.receive = undefined;
          signal?.removeEventListener("abort", abort);
          this.#dispatch();
        };
        thread.ended = end;
        thread.receive = (reply) => {
          if ("event" in reply) return on?.(reply.event as Event);
          if ("result" in reply) resolve(reply.result as Result);
          else reject(restore(reply.error));
          this.#idle.add(thread);
          release();
        };
        signal?.addEventListener("abort", abort);
        try {
          thread.postMessage([name, input]);
        } catch (error) {
          end(error);
        }
      });
      this.#dispatch();
    });
  }

  /**
   * Ends every thread. Calls that are under way, or come later, reject with an AbortError. Each
   * thread first gets a moment for `lastTask`, which answers with its own name.
   */
  async close(lastTask?: string): Promise<void> {
    this.#closed = new DOMException("The work was stopped", "AbortError");
    const ending = [...this.#all].map(async (thread) => {
      const end = thread.ended!;
      if (lastTask) {
        await new Promise((resolve) => {
          const timer = setTimeout(resolve, LAST_TASK_MILLISECONDS);
          thread.ended = () => resolve(clearTimeout(timer));
          thread.receive = (reply) =>
            "result" in reply && reply.result === lastTask && thread.ended!(undefined);
          thread.postMessage([lastTask, undefined]);
        });
      }
      end(this.#closed);
      await endThread(thread);
    });
    await Promise.all(ending);
  }

  #dispatch(): void {
    const hasRoom = (): boolean => this.#idle.size > 0 || this.#all.size < this.most;
    while (this.#waiting.length > 0 && hasRoom()) this.#waiting.shift()!();
  }
}

/** An error loses its class on the way from a thread. */
function restore(error: Pick<Error, "name">): Error {
  return Object.assign(error.name === "InputError" ? new InputError() : new Error(), error);
}

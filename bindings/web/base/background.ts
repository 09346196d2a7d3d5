import type { ReactiveController, ReactiveControllerHost } from "lit";
import { threadsAllowed } from "../../executors/platform.js";
import { Threads } from "../../executors/threads.js";
import { yieldToEventLoop } from "../../core/event-loop.js";

/** Runs one task at a time on a worker, or on the page's thread where its CSP forbids workers. */
export class Background<
  Tasks extends Record<string, (input: never) => unknown>,
> implements ReactiveController {
  #threads: Threads | undefined;
  #current = new AbortController();

  /** `script` is the element's worker.ts, which is built without `wasm` so that it ships once. */
  constructor(
    host: ReactiveControllerHost,
    private readonly tasks: Tasks,
    private readonly script: string,
    private readonly wasm = "",
  ) {
    host.addController(this);
  }

  /** Rejects with an AbortError if it is stopped, or another task follows before it is done. */
  async run<Name extends keyof Tasks & string>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    options: { inline?: boolean } = {},
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    this.stop();
    const { signal } = this.#current;
    const inline = options.inline || !(await threadsAllowed());
    if (inline) await yieldToEventLoop();
    signal.throwIfAborted();
    if (inline) return this.tasks[name](input as never) as never;
    this.#threads ??= new Threads(`self.WASM=${JSON.stringify(this.wasm)};${this.script}`, 1);
    return this.#threads.call(name, input, { signal }) as never;
  }

  /** The task under way rejects with `reason`, by default an AbortError. */
  stop(reason?: Error): void {
    this.#current.abort(reason);
    this.#current = new AbortController();
  }

  hostDisconnected(): void {
    this.stop();
    this.#threads = void this.#threads?.close();
  }
}

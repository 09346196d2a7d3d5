import type { ReactiveController, ReactiveControllerHost } from "lit";
import { threadsAllowed } from "../../executors/platform.js";
import { yieldToEventLoop } from "../../game/event-loop.js";
import type { Job, Message } from "./job.js";

/** Runs one job at a time on a worker, or on the page's thread where its CSP forbids workers. */
export class Background<Input, Result, Progress = never> implements ReactiveController {
  #worker: Worker | undefined;
  #current: AbortController | undefined;

  /** `script` is the element's worker.ts, which is built without `wasm` so that it ships once. */
  constructor(
    host: ReactiveControllerHost,
    private readonly job: Job<Input, Result, Progress>,
    private readonly script: string,
    private readonly wasm: string,
  ) {
    host.addController(this);
  }

  /** Rejects with an AbortError if it is stopped, or another job follows before it is done. */
  async run(input: Input, onProgress?: (progress: Progress) => void): Promise<Result> {
    this.stop();
    const { signal } = (this.#current = new AbortController());
    try {
      const allowed = await threadsAllowed();
      signal.throwIfAborted();
      if (allowed) return await this.#send(input, signal, onProgress);
      return await this.job(input, async (progress) => {
        onProgress?.(progress);
        await yieldToEventLoop();
        signal.throwIfAborted();
      });
    } finally {
      if (!signal.aborted) this.#current = undefined;
    }
  }

  stop(): void {
    if (this.#current) this.hostDisconnected();
  }

  hostDisconnected(): void {
    this.#current?.abort();
    this.#worker?.terminate();
    this.#current = this.#worker = undefined;
  }

  #start(): Worker {
    const parts = [`self.WASM = "${this.wasm}";`, this.script];
    const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
    const worker = new Worker(url);
    URL.revokeObjectURL(url);
    return worker;
  }

  #send(
    input: Input,
    signal: AbortSignal,
    onProgress?: (progress: Progress) => void,
  ): Promise<Result> {
    const worker = (this.#worker ??= this.#start());
    return new Promise((resolve, reject) => {
      signal.onabort = () => reject(signal.reason);
      worker.onerror = ({ message }) => reject(new Error(`the worker failed: ${message}`));
      worker.onmessage = ({ data }: MessageEvent<Message<Result, Progress>>) => {
        if (signal.aborted) return;
        if ("progress" in data) onProgress?.(data.progress);
        else if ("result" in data) resolve(data.result);
        else reject(new Error(data.error));
      };
      worker.postMessage(input);
    });
  }
}

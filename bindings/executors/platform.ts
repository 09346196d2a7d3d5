// How a script becomes a thread, in Node and in browsers.

import type { WorkerPoolOptions } from "workerpool";

const IN_NODE = globalThis.process?.versions?.node !== undefined;

/** Those that this process may use. */
export const CORES: number = IN_NODE
  ? process.getBuiltinModule("os").availableParallelism()
  : navigator.hardwareConcurrency;

const urls = new Map<string, string>();

function urlOf(script: string): string {
  const blob = (): Blob => new Blob([script], { type: "text/javascript" });
  if (!urls.has(script)) urls.set(script, URL.createObjectURL(blob()));
  return urls.get(script)!;
}

export function threadOptions(script: string): [source: string, WorkerPoolOptions] {
  if (!IN_NODE) return [urlOf(script), { workerType: "web" }];
  // The parent's flags, such as --input-type=module, would change how the script is read.
  return [script, { workerType: "thread", workerThreadOpts: { eval: true, execArgv: [] } }];
}

let allowed: Promise<boolean> | undefined;

/** A page's CSP can forbid workers, and only starting one tells. */
export async function threadsAllowed(): Promise<boolean> {
  if (IN_NODE) return true;
  allowed ??= new Promise<boolean>((resolve, reject) => {
    const worker = new Worker(urlOf("postMessage(0); close()"));
    worker.addEventListener("message", () => resolve(true));
    worker.addEventListener("error", reject);
  }).catch(() => false);
  return allowed;
}

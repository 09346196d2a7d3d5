// What this platform has of threads.

const IN_NODE = globalThis.process?.versions?.node !== undefined;

/** Those that this process may use. */
export const CORES: number = IN_NODE
  ? process.getBuiltinModule("os").availableParallelism()
  : navigator.hardwareConcurrency;

let allowed: Promise<boolean> | undefined;

/** A page's CSP can forbid workers, and only starting one tells. */
export async function threadsAllowed(): Promise<boolean> {
  if (IN_NODE) return true;
  allowed ??= new Promise<boolean>((resolve, reject) => {
    const worker = new Worker(
      URL.createObjectURL(new Blob(["postMessage(0); close()"], { type: "text/javascript" })),
    );
    worker.addEventListener("message", () => resolve(true));
    worker.addEventListener("error", reject);
  }).catch(() => false);
  return allowed;
}

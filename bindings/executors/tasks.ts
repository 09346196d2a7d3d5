// The one protocol between a thread and whoever started it, and the thread's end of it.

/** `report` tells the caller how the task goes. Off a thread, awaiting it lets the caller stop it. */
export type Task<Input = never, Result = unknown, Event = never> = (
  input: Input,
  report: (event: Event) => void | Promise<void>,
) => Result | Promise<Result>;

export type Call = [name: string, input: unknown];

export type Reply =
  { event: unknown } | { result: unknown } | { error: Pick<Error, "name" | "message" | "stack"> };

let port: Pick<MessagePort, "postMessage" | "addEventListener">;

/** Sends an event to the caller of the task that is under way. */
export const emit = (event: unknown): void => port.postMessage({ event } satisfies Reply);

/** A smaller array is as quick to copy. */
const LEAST_HANDED_BYTES = 2 ** 16;
let handed: ArrayBuffer[] = [];

/** Has the large typed arrays among these leave with the task's result, in place of copies. */
export function handOver(arrays: unknown[]): void {
  const whole = arrays.flatMap((array) =>
    ArrayBuffer.isView(array) && array.byteLength === array.buffer.byteLength ? array.buffer : [],
  );
  handed = [...new Set(whole as ArrayBuffer[])].filter(
    (each) => each.byteLength >= LEAST_HANDED_BYTES,
  );
}

/** Answers calls to these tasks, which come one at a time. */
export function serveTasks(tasks: Record<string, Task>): void {
  port = (globalThis.process?.getBuiltinModule("worker_threads").parentPort ?? globalThis) as never;
  port.addEventListener("message", async ({ data: [name, input] }: MessageEvent<Call>) => {
    try {
      const result = await tasks[name](input as never, emit);
      port.postMessage({ result } satisfies Reply, handed.splice(0));
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      const { message, stack } = error;
      port.postMessage({ error: { ...error, name: error.name, message, stack } } satisfies Reply);
    }
  });
}

// Long work of an element, and the worker's end of it.

/** `report` shows how it goes. Awaiting that lets a page breathe, and throws once it is stopped. */
export type Job<Input, Result, Progress = never> = (
  input: Input,
  report: (progress: Progress) => Promise<void>,
) => Result | Promise<Result>;

export type Message<Result, Progress> =
  { progress: Progress } | { result: Result } | { error: string };

export function serveJob<Input, Result, Progress>(job: Job<Input, Result, Progress>): void {
  const send: (message: Message<Result, Progress>) => void = postMessage;
  onmessage = async ({ data }: MessageEvent<Input>) => {
    try {
      send({ result: await job(data, async (progress) => send({ progress })) });
    } catch (error) {
      send({ error: (error as Error).message });
    }
  };
}

// The one time-out for calls into users' code on a thread. Reporting every call would slow an agent
// a hundredfold, so a thread gives heartbeats, and reports only slow calls. If it falls silent at an
// unknown call, the task is run again with every call reported.

import { faultAt, type Place, START_UP_SECONDS, tooSlow } from "../agents/watch.js";
import type { Heartbeat, Request } from "./messages.js";
import { ThreadEnded, type Threads } from "./threads.js";
import { HEARTBEAT_MILLISECONDS } from "./watchers.js";

/** Resolves with nothing if the thread fell silent at a call that it had not reported. */
export function watchedCall<Result>(
  threads: Threads,
  name: string,
  request: Request,
  onRows?: (rows: NonNullable<Heartbeat["rows"]>) => void,
): Promise<{ result: Result } | undefined> {
  const { timeout, tracing } = request;
  return new Promise((resolve, reject) => {
    const hung = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let suspect: Place | null | undefined;
    let lastSeen: Place | undefined;

    function giveUp(place: Place | null | undefined): void {
      hung.abort();
      if (place) reject(faultAt(place, tooSlow(timeout, place.isStartUp)));
      else resolve(undefined);
    }

    function on(beat: Heartbeat): void {
      const { inside, rows } = beat;
      if (rows) onRows?.(rows);
      if (rows || "suspect" in beat) suspect = beat.suspect;
      lastSeen = inside ?? suspect ?? lastSeen;
      clearTimeout(timer);
      // While every call is reported, any other silence is playout's own work.
      if (tracing && !inside) return;
      const slack = inside ? 1000 * START_UP_SECONDS * +!!inside.isStartUp : HEARTBEAT_MILLISECONDS;
      const milliseconds = 1000 * timeout + slack;
      const arm = (delay: number, then: () => void): void => void (timer = setTimeout(then, delay));
      // If this thread was busy, heartbeats may be waiting: they get one turn of the event loop.
      arm(milliseconds, () => arm(1, () => giveUp(inside ?? suspect)));
    }

    function fail(error: unknown): void {
      if (hung.signal.aborted) return;
      if (!(error instanceof ThreadEnded && lastSeen)) return reject(error);
      const { text } = suspect ?? lastSeen;
      reject(faultAt({ text }, `${error.problem}, at that point or soon after`));
    }

    threads
      .call<Result, Heartbeat>(name, request, { on, signal: hung.signal })
      .then((result) => resolve({ result }), fail)
      .finally(() => clearTimeout(timer));
  });
}

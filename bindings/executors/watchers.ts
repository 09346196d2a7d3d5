// How a thread shows the pool that it is alive.

import { now, type Place, type Watcher } from "../agents/watch.js";
import type { Heartbeat, Request } from "./messages.js";

export const HEARTBEAT_MILLISECONDS = 50;

/** Reports the first call after each heartbeat, and so every slow one. If it is tracing, it reports all. */
export function watcherFor(
  { tracing, blaming, timeout }: Request,
  emit: (beat: Heartbeat) => void,
): Watcher {
  let due = 0;
  let reportsNext = true;
  let reported = false;
  let suspected: (() => Place) | undefined;
  function isDue(): boolean {
    const time = now();
    if (time < due) return false;
    due = time + HEARTBEAT_MILLISECONDS;
    return true;
  }
  function report(place: () => Place): void {
    reported = true;
    reportsNext = false;
    emit({ inside: place() });
  }
  return {
    tracing,
    timeout,
    enter(place, isSlow) {
      if (tracing || reportsNext || isSlow) report(place);
    },
    leave() {
      const beats = isDue();
      reportsNext ||= beats;
      if (beats || reported) emit({});
      reported = false;
    },
    progress(place) {
      if (!tracing) this.leave();
      else if (isDue() || !reported) report(place);
    },
    suspect(place) {
      if (blaming && (place ?? suspected)) emit({ suspect: place?.() ?? null });
      suspected = place;
    },
  };
}

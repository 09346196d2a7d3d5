// How a thread shows the pool that it is alive.

import { now, type Place, type Watcher } from "../agents/watch.js";
import type { Heartbeat, Request } from "./messages.js";

const HEARTBEAT_MILLISECONDS = 50;

/** Reports a call only if it is the first, or the last was slow, or the request is traced. */
export function watcherFor(
  { tracing, timeout }: Request,
  emit: (beat: Heartbeat) => void,
): Watcher {
  let due = 0;
  let reportsNext = true;
  let reported = false;
  let callsSinceBeat = 0;
  function isDue(): boolean {
    const time = now();
    if (time < due) return false;
    due = time + HEARTBEAT_MILLISECONDS;
    return true;
  }
  function report(place: () => Place): void {
    reported = true;
    emit(place());
  }
  return {
    tracing,
    timeout,
    enter(place) {
      callsSinceBeat++;
      if (tracing || reportsNext) report(place);
    },
    leave() {
      const beats = isDue();
      reportsNext = beats && callsSinceBeat === 1;
      if (beats) callsSinceBeat = 0;
      if (beats || reported) emit(null);
      reported = false;
    },
    progress(place) {
      if (tracing) return void ((isDue() || !reported) && report(place));
      this.leave();
    },
  };
}

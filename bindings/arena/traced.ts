// Rules that report each call by name, so that a hang is blamed on its function.

import { type Place, watcher } from "../agents/watch.js";
import type { Definition } from "../rules/script.js";

/** Each report is a message to another thread, and a search makes millions of calls. */
const MOST_REPORTED = 50_000;
const FUNCTIONS = ["start", "turn", "moves", "play", "apply", "scores", "view", "sample"] as const;

/** `place` is given the function's name during a call, and nothing after it. */
export function traced(definition: Definition, place: (name?: string) => Place): Definition {
  const result = Object.create(definition);
  let calls = 0;
  for (const name of FUNCTIONS.filter((each) => definition[each])) {
    const call = (given: unknown[]): unknown => Reflect.apply(definition[name]!, definition, given);
    const value = (...given: unknown[]): unknown => {
      if (++calls > MOST_REPORTED) return call(given);
      watcher.enter(() => place(name));
      const answer = call(given);
      watcher.enter(place);
      return answer;
    };
    Object.defineProperty(result, name, { value });
  }
  return result;
}

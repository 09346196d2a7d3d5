// Notices the use of what would keep an episode from repeating.

const RANDOM = "use the random that it is given, so that the game repeats";
const CLOCK = "an episode must not depend on the clock";

/** Until the result is called. That says what was used, as it reads after the user's function. */
export function watchForImpurity(): () => string | undefined {
  let used: string | undefined;
  const undo: (() => void)[] = [];
  function replace(owner: object, key: string, problem: string): void {
    const holder = owner as Record<string, (...values: unknown[]) => unknown>;
    const original = holder[key];
    const note = (): void => void (used ??= problem);
    holder[key] = new Proxy(original, {
      apply: (target, self, values) => (note(), Reflect.apply(target, self, values)),
      // A date that is given is no reading of the clock.
      construct: (target, values) => (
        values.length === 0 && note(),
        Reflect.construct(target, values)
      ),
    });
    undo.push(() => (holder[key] = original));
  }
  replace(Math, "random", `uses Math.random: ${RANDOM}`);
  replace(Date, "now", `uses Date.now: ${CLOCK}`);
  replace(globalThis, "Date", `uses Date: ${CLOCK}`);
  replace(performance, "now", `uses performance.now: ${CLOCK}`);
  return () => {
    for (const restore of undo) restore();
    return used;
  };
}

import type { Step } from "../../../core/game.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { pigsIn } from "../rules/catalogue.js";
import { starsOf } from "../rules/score.js";
import type { Shot, State } from "../types.js";

export function describeShot({ angle, pull, tap }: Shot): string {
  return `${angle}° at pull ${pull}${typeof tap === "number" ? `, tap at ${tap} s` : ""}`;
}

export function describeState(state: State): string {
  const score = `score ${formatNumber(state.score)}`;
  if (state.status === "won") return `won with ${plural(starsOf(state), "star")}, ${score}`;
  const pigs = `${plural(pigsIn(state), "pig")} left`;
  return `${state.status === "lost" ? "lost with " : ""}${pigs}, ${score}`;
}

/** A line for each shot. `states` are those before each, and after the last. */
export function narrate(states: State[], shots: readonly Shot[]): Step[] {
  return states.slice(1).map((state, i) => {
    const [bird] = states[i].birds;
    const { angle, pull, tap = null } = shots[i];
    const colour = bird.replace("Bird", "").toLowerCase();
    return {
      text: `Shot ${i + 1}, ${colour}: ${describeShot(shots[i])}; ${describeState(state)}`,
      data: { bird, angle, pull, tap, score: state.score, pigs: pigsIn(state) },
    };
  });
}

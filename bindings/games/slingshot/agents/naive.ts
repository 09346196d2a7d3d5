// The AI Birds sample agent: it aims at a random pig, and simulates nothing.

import type { Random } from "../../../core/random.js";
import { aim, rounded } from "../rules/aim.js";
import { isPig } from "../rules/catalogue.js";
import type { Bird, Point, Shot, State } from "../types.js";

/** The least and the most per cent of the way at which it taps. */
const TAP_RANGES: Partial<Record<Bird, [number, number]>> = {
  BirdYellow: [65, 89],
  BirdWhite: [70, 89],
  BirdBlack: [70, 89],
  BirdBlue: [65, 84],
};
/** Aiming this close to the last target counts as the same place, and is shifted by as much. */
const SHIFT = 0.2;
/** About how long the longest flight lasts. */
const SECONDS_AT_45 = 3;

export function naiveAgent(random: Random): (state: State) => Shot {
  let last: Point | undefined;
  return (state) => {
    const pigs = state.pieces.filter(isPig);
    let target: Point = pigs[Math.floor(random() * pigs.length)];
    if (last && Math.hypot(target.x - last.x, target.y - last.y) < SHIFT) {
      const way = 2 * Math.PI * random();
      target = { x: target.x + SHIFT * Math.cos(way), y: target.y + SHIFT * Math.sin(way) };
    }
    const arc = !last || random() < 1 / 6 ? "high" : "low";
    last = target;
    const { angle, seconds } = aim(state, target)?.[arc] ?? { angle: 45, seconds: SECONDS_AT_45 };
    const range = TAP_RANGES[state.birds[0]];
    const percent = range && range[0] + Math.floor(random() * (range[1] - range[0] + 1));
    return { angle, pull: 1, tap: percent ? rounded((seconds * percent) / 100, 2) : null };
  };
}

// The slingshot and the parabola.

import { LIGHT_GRAVITY } from "./catalogue.js";
import type { Aim, Point, Shot } from "../types.js";

const FULL_SPEED = 10;
export const FALL = 9.81 * LIGHT_GRAVITY;
const RADIANS = Math.PI / 180;

type Place = { slingshot: Point };

/** Shots are rounded, so that they are short to store and the same in every runtime. */
export const rounded = (value: number, digits = 4): number => Number(value.toFixed(digits)) + 0;

export function restPoint({ slingshot }: Place): Point {
  return { x: slingshot.x - 0.15, y: slingshot.y + 0.8 };
}

function heading(angle: number): Point {
  return { x: Math.fround(Math.cos(angle * RADIANS)), y: Math.fround(Math.sin(angle * RADIANS)) };
}

/** Where the bird is let go. */
export function releasePoint(level: Place, { angle, pull }: Shot): Point {
  const [rest, way] = [restPoint(level), heading(angle)];
  return { x: rest.x - pull * way.x, y: rest.y - pull * way.y };
}

/** The shot for a release at this point. The band stretches no further than a full pull. */
export function shotFrom(level: Place, release: Point): Shot {
  const rest = restPoint(level);
  const [x, y] = [rest.x - release.x, rest.y - release.y];
  return {
    angle: rounded(Math.atan2(y, x) / RADIANS),
    pull: rounded(Math.min(1, Math.hypot(x, y))),
  };
}

/** The bird's place and velocity in free flight. */
export function flight(level: Place, shot: Shot): (seconds: number) => Point & { velocity: Point } {
  const [from, way, speed] = [
    releasePoint(level, shot),
    heading(shot.angle),
    FULL_SPEED * shot.pull,
  ];
  return (seconds) => ({
    x: from.x + speed * way.x * seconds,
    y: from.y + (speed * way.y - (FALL * seconds) / 2) * seconds,
    velocity: { x: speed * way.x, y: speed * way.y - FALL * seconds },
  });
}

/** Both arcs through a point at full pull, or null if it is out of reach. */
export function aim(level: Place, target: Point): { low: Aim; high: Aim } | null {
  const rest = restPoint(level);
  const [x, y] = [target.x - rest.x, target.y - rest.y];
  // Without gravity the bird would be (speed × t − 1) along its heading from the rest point, and
  // to hit it must then be above the target by what it falls. `slack` is zero when both hold.
  const above = (t: number): number => y + (FALL * t * t) / 2;
  const slack = (t: number): number => FULL_SPEED * t - 1 - Math.sqrt(x * x + above(t) ** 2);

  const times = Array.from({ length: 2000 }, (_, i) => i / 200);
  const easiest = times.reduce((best, t) => (slack(t) > slack(best) ? t : best));
  if (!(slack(easiest) >= 0)) return null;
  const arc = (outside: number): Aim => {
    let [miss, reach] = [outside, easiest];
    for (let i = 0; i < 50; i++) {
      const middle = (miss + reach) / 2;
      if (slack(middle) < 0) miss = middle;
      else reach = middle;
    }
    return {
      angle: rounded(Math.atan2(above(reach), x) / RADIANS),
      pull: 1,
      seconds: rounded(reach),
    };
  };
  return { low: arc(0), high: arc(100) };
}

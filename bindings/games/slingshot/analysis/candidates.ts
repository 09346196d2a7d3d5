// The shots worth trying. Fans of trajectories are traced through the scene; neighbours that
// reach the same piece in the same way form a window, and its middle is the surest shot at it.

import { aim, restPoint, rounded } from "../rules/aim.js";
import { BIRDS, BLASTS, EGG } from "../rules/catalogue.js";
import type { Shot } from "../types.js";
import { type Approach, approach, bank, launch, tapBefore } from "./trajectory.js";
import type { Layout } from "./layout.js";
import type { Contact } from "./scene.js";

export interface Candidate {
  shot: Required<Shot>;
  approach: Approach;
  /** With the first piece that it reaches. */
  contact: Contact;
  /** Off the ground and platforms, on the way there. */
  bounces: number;
  /** In degrees; 0 for a shot aimed at a pig or TNT through whatever is in the way. */
  window: number;
}

interface Fan {
  step: number;
  shotAt(angle: number): Shot;
}

const ANGLES = { least: -20, most: 88 };
/** Each pull, with the degrees between its trajectories. */
const PULLS = [
  [1, 0.75],
  [0.82, 1.5],
  [0.65, 2],
  [0.5, 3],
];
/** An early dash takes a yellow bird where no parabola goes. */
const DASHES = [0.5, 1.1, 1.7];
export const MAX_BOUNCES = 6;
const MAX_TARGETS = 24;
/** A window of this many trajectories also gives a shot near each of its edges. */
const WIDE = 6;

function fansFor({ scene: { state }, pigs }: Layout): Fan[] {
  const fans = PULLS.map(([pull, step]): Fan => ({ step, shotAt: (angle) => ({ angle, pull }) }));
  if (state.birds[0] === "BirdYellow") {
    for (const tap of DASHES)
      fans.push({ step: 1.5, shotAt: (angle) => ({ angle, pull: 1, tap }) });
  }
  for (const { piece } of state.birds[0] === "BirdWhite" ? pigs.slice(0, MAX_TARGETS) : []) {
    const overPig = (angle: number): Shot => {
      const { x, velocity } = launch(state, { angle, pull: 1 });
      return { angle, pull: 1, tap: rounded(Math.max(0, (piece!.x - x) / velocity.x), 2) };
    };
    fans.push({ step: 6, shotAt: overPig });
  }
  const isBehind = pigs.some(({ piece }) => piece!.x < restPoint(state).x);
  const mirrored = ({ step, shotAt }: Fan): Fan => ({ step, shotAt: (a) => shotAt(180 - a) });
  return isBehind ? [...fans, ...fans.map(mirrored)] : fans;
}

/** Nothing shields from a blast, so an egg or a black bird reaches a pig from outside its walls. */
function blastThrough(layout: Layout, shot: Shot, way: Approach): Candidate | null {
  const { contact, projectile } = way;
  const isEgg = projectile === EGG;
  if (!contact || contact.obstacle.piece || !(isEgg || projectile === BIRDS.BirdBlack)) return null;
  if (layout.killedBy(contact, isEgg ? BLASTS.Egg : BLASTS.BirdBlack) === 0) return null;
  return {
    shot: { ...shot, tap: shot.tap ?? rounded(contact.seconds, 2) },
    approach: way,
    contact: { ...contact, obstacle: layout.nearestPig(contact) },
    bounces: 0,
    window: 0,
  };
}

function trace(layout: Layout, shot: Shot, mostBounces: number): Candidate | null {
  const { scene } = layout;
  const way = approach(scene, shot);
  // Without its tap, this is a trajectory of another fan.
  if (shot.tap !== undefined && way.arcs.length === 1) return null;
  const blast = blastThrough(layout, shot, way);
  if (blast) return blast;
  const reached = bank(scene, way, mostBounces);
  if (!reached) return null;
  const { contact, bounces } = reached;
  const [bird] = scene.state.birds;
  // A bounce ends the time for tapping, but a black bird's fuse burns on.
  const canTap = bounces === 0 || bird === "BirdBlack";
  const tap = shot.tap ?? (canTap ? tapBefore(bird, contact) : null);
  return {
    shot: { angle: shot.angle, pull: shot.pull, tap },
    approach: way,
    contact,
    bounces,
    window: 0,
  };
}

const goSameWay = (a: Candidate, b: Candidate): boolean =>
  a.contact.obstacle === b.contact.obstacle && a.bounces > 0 === b.bounces > 0;

function windowsOf(layout: Layout, fan: Fan, shift: number, mostBounces: number): Candidate[] {
  const windows: Candidate[][] = [];
  let open: Candidate[] | undefined;
  for (let angle = ANGLES.least + shift * fan.step; angle < ANGLES.most; angle += fan.step) {
    const next = trace(layout, fan.shotAt(Math.round(100 * angle) / 100), mostBounces);
    if (!next) open = undefined;
    else if (open && goSameWay(open[0], next)) open.push(next);
    else windows.push((open = [next]));
  }
  return windows.flatMap((shots) =>
    (shots.length < WIDE ? [0.5] : [0.5, 0.15, 0.85]).map((share) => ({
      ...shots[Math.floor(share * shots.length)],
      window: shots.length * fan.step,
    })),
  );
}

/** `shift`, from 0 to 1, turns every fan by that share of its step. */
export function candidatesIn(layout: Layout, shift: number, mostBounces: number): Candidate[] {
  const { scene, pigs, explosives } = layout;
  const aimed = [...pigs, ...explosives]
    .slice(0, MAX_TARGETS)
    .flatMap(({ piece }) =>
      Object.values(aim(scene.state, piece!) ?? {}).flatMap(
        ({ angle }) => trace(layout, { angle, pull: 1 }, mostBounces) ?? [],
      ),
    );
  const fanned = fansFor(layout).flatMap((fan) => windowsOf(layout, fan, shift, mostBounces));
  return [...aimed, ...fanned];
}

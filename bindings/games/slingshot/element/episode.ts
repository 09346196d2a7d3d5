// One episode on a level, in real time.

import type { Physics } from "../kernel/physics.js";
import { rounded } from "../rules/aim.js";
import { type Frame, ShotInFlight } from "../rules/flight.js";
import type { Point, Shot, State } from "../types.js";

export interface Burst extends Point {
  radius: number;
  kind: "blast" | "puff";
}

const STEPS_PER_DOT = 3;
const TRAIL_STEPS = 250;
const PUFF_RADIUS = 0.45;

export class LiveEpisode {
  state: State;
  readonly shots: Shot[] = [];
  /** Whether the agent has stopped with birds left. */
  gaveUp = false;
  frame: Frame;
  /** Where the last bird went. */
  trail: Point[] = [];
  /** Those of the last shot. Each plays once, when it is first drawn. */
  bursts: Burst[] = [];
  #flight: { motion: ShotInFlight; shot: Shot } | undefined;

  constructor(
    readonly physics: Physics,
    readonly first: State,
  ) {
    this.state = first;
    this.frame = this.#stillFrame();
  }

  get flying(): boolean {
    return this.#flight !== undefined;
  }

  get over(): boolean {
    return this.gaveUp || this.state.status !== "playing";
  }

  get ready(): boolean {
    return !this.flying && !this.over;
  }

  get canTap(): boolean {
    return this.#flight?.motion.tappable ?? false;
  }

  fire(shot: Shot): void {
    this.#flight = { motion: new ShotInFlight(this.physics, this.state, shot), shot };
    this.frame = this.#flight.motion.frame();
    [this.trail, this.bursts] = [[], []];
  }

  tap(): void {
    if (this.canTap) this.#flight!.motion.tap = rounded(this.#flight!.motion.seconds, 2);
  }

  /** Returns the shot, as it was tapped, once all is at rest. */
  step(): Shot | undefined {
    const { motion, shot } = this.#flight!;
    const before = this.frame;
    motion.step();
    const { pieces, projectiles, blasts } = (this.frame = motion.frame());
    if (motion.steps % STEPS_PER_DOT === 0 && motion.steps < TRAIL_STEPS)
      this.trail.push(...projectiles);
    for (const blast of blasts)
      this.bursts.push({ ...blast, radius: blast.radius * 0.6, kind: "blast" });
    if (pieces.length < before.pieces.length) {
      const left = new Set(pieces.map(({ id }) => id));
      const broken = before.pieces.filter(({ id }) => !left.has(id));
      for (const { x, y } of broken) this.bursts.push({ x, y, radius: PUFF_RADIUS, kind: "puff" });
    }
    if (!motion.over) return undefined;
    this.shots.push({ angle: shot.angle, pull: shot.pull, tap: motion.tap });
    this.state = motion.end();
    this.#land();
    return this.shots.at(-1);
  }

  /** Takes back a shot that is under way. Its world is not the collector's to free. */
  abandonShot(): void {
    this.#flight?.motion.end();
    this.#land();
  }

  #land(): void {
    this.#flight = undefined;
    this.frame = this.#stillFrame();
  }

  #stillFrame(): Frame {
    return { pieces: this.state.pieces, projectiles: [], blasts: [], score: this.state.score };
  }
}

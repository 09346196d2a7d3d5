// A person at the controls: from drags and keys to shots, and the advice on them.

import { flight, restPoint, rounded, shotFrom } from "../rules/aim.js";
import { analyse } from "../analysis/analyse.js";
import type { Shot, State } from "../types.js";
import { BLASTS, isPig } from "../rules/catalogue.js";
import { followDrag } from "../../../web/base/gestures.js";
import type { Aiming } from "./scene.js";
import { describeAim } from "./panels.js";
import type { LiveEpisode } from "./episode.js";

/** The band itself is too short for a finger, so a drag from anywhere stretches it. */
const FULL_PULL_PIXELS = 80;
/** Letting go with less than this puts the bird back. */
const LEAST_PULL = 0.15;

const KEYS: Partial<Record<string, [degrees: number, pull: number]>> = {
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  ArrowLeft: [0, 0.05],
  ArrowRight: [0, -0.05],
};

interface Host {
  live(): LiveEpisode | undefined;
  /** Sends any agent away. */
  takeOver(): void;
  fire(shot: Shot): void;
  /** `words` are for someone who aims without seeing. */
  aimed(words?: string): void;
}

export class ManualAim {
  /** While the band is drawn. */
  aim: Shot | undefined;
  /** The keys go on from the last shot. */
  #last: Shot = { angle: 30, pull: 1 };

  constructor(private readonly host: Host) {}

  readonly drop = (): void => this.#draw(undefined);

  readonly press = (down: PointerEvent): void => {
    const live = this.host.live();
    if (!live) return;
    this.host.takeOver();
    live.tap();
    if (!live.ready) return;
    this.drop();
    followDrag(
      down,
      (move) => this.#draw(pulled(live.state, down, move)),
      (released) => (released ? this.#release() : this.drop()),
    );
  };

  readonly key = (event: KeyboardEvent): void => {
    const live = this.host.live();
    const change = KEYS[event.key];
    const fires = event.key === " " || event.key === "Enter";
    if (!live || !(change || fires) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.host.takeOver();
    if (fires && event.repeat) return;
    if (fires && live.flying) live.tap();
    else if (fires && this.aim) this.#release();
    else if (live.ready) {
      const [degrees, more] = (change ?? [0, 0]).map((step) => step / (event.shiftKey ? 5 : 1));
      const { angle, pull } = this.#last;
      const within = Math.min(1, Math.max(LEAST_PULL, pull + more));
      const shot = { angle: rounded(angle + degrees, 1), pull: rounded(within, 2) };
      this.#draw(shot, describeAim(adviseOn(live.state, shot)));
    }
  };

  #draw(shot: Shot | undefined, words?: string): void {
    this.aim = shot;
    this.#last = shot ?? this.#last;
    this.host.aimed(words);
  }

  #release(): void {
    if (this.aim) this.host.fire(this.aim);
    this.drop();
  }
}

function pulled(state: State, down: PointerEvent, now: PointerEvent): Shot | undefined {
  const rest = restPoint(state);
  const { angle, pull } = shotFrom(state, {
    x: rest.x + (now.clientX - down.clientX) / FULL_PULL_PIXELS,
    y: rest.y - (now.clientY - down.clientY) / FULL_PULL_PIXELS,
  });
  return pull < LEAST_PULL ? undefined : { angle: rounded(angle, 1), pull: rounded(pull, 2) };
}

/** An agent's shot, with its own tap. */
export function previewOf(state: State, shot: Shot): Aiming {
  return { shot, analysis: { ...analyse(state, shot), tap: shot.tap ?? null } };
}

const EGG_SECONDS = 0.04;

/** A person's shot, with the tap to advise. An egg drops straight down, so it is laid over pigs. */
export function adviseOn(state: State, shot: Shot): Aiming {
  const analysis = analyse(state, shot);
  if (state.birds[0] !== "BirdWhite") return { shot, analysis };
  const [pigs, at, { radius }] = [state.pieces.filter(isPig), flight(state, shot), BLASTS.Egg];
  const end = analysis.hit?.seconds ?? EGG_SECONDS * analysis.path.length;
  let [best, most] = [analysis.hit?.piece ? analysis.tap : null, 0];
  for (let tap = EGG_SECONDS; tap < end; tap = rounded(tap + EGG_SECONDS, 2)) {
    const { x } = at(tap);
    const hit =
      pigs.some((pig) => Math.abs(pig.x - x) < radius) && analyse(state, { ...shot, tap }).hit;
    if (!hit) continue;
    // Reaching one more pig counts for more than being nearer to another.
    const gaps = pigs.map((pig) => Math.hypot(pig.x - hit.x, pig.y - hit.y) / radius);
    const worth = gaps.reduce((sum, gap) => sum + (gap < 1 ? 2 - gap ** 2 : 0), 0);
    if (worth > most) [best, most] = [tap, worth];
  }
  return { shot, analysis: { ...analysis, tap: best } };
}

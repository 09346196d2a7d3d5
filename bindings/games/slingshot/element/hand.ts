// A person at the controls: from drags and keys to shots.

import { restPoint, rounded, shotFrom } from "../rules/aim.js";
import { analyse } from "../analysis/analyse.js";
import type { Shot, State } from "../types.js";
import { describeAim } from "./panels.js";
import type { Round } from "./round.js";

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

interface Table {
  round(): Round | undefined;
  /** Sends any agent away. */
  takeOver(): void;
  fire(shot: Shot): void;
  /** `words` are for someone who aims without seeing. */
  aimed(words?: string): void;
}

export class Hand {
  /** While the band is drawn. */
  aim: Shot | undefined;
  /** The keys go on from the last shot. */
  #last: Shot = { angle: 30, pull: 1 };

  constructor(private readonly table: Table) {}

  readonly drop = (): void => this.#draw(undefined);

  readonly press = (down: PointerEvent): void => {
    const round = this.table.round();
    if (!round || down.button !== 0) return;
    this.table.takeOver();
    round.tap();
    if (!round.ready) return;
    const target = down.currentTarget as HTMLElement;
    this.drop();
    target.setPointerCapture(down.pointerId);
    target.onpointermove = (move) => this.#draw(pulled(round.state, down, move));
    target.onpointerup = () => this.#release();
    target.onlostpointercapture = () => {
      target.onpointermove = target.onpointerup = null;
      this.drop();
    };
  };

  readonly key = (event: KeyboardEvent): void => {
    const round = this.table.round();
    const change = KEYS[event.key];
    const fires = event.key === " " || event.key === "Enter";
    if (!round || !(change || fires) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.table.takeOver();
    if (fires && event.repeat) return;
    if (fires && round.flying) round.tap();
    else if (fires && this.aim) this.#release();
    else if (round.ready) {
      const [degrees, more] = (change ?? [0, 0]).map((step) => step / (event.shiftKey ? 5 : 1));
      const { angle, pull } = this.#last;
      const within = Math.min(1, Math.max(LEAST_PULL, pull + more));
      const shot = { angle: rounded(angle + degrees, 1), pull: rounded(within, 2) };
      this.#draw(shot, describeAim(shot, analyse(round.state, shot)));
    }
  };

  #draw(shot: Shot | undefined, words?: string): void {
    this.aim = shot;
    this.#last = shot ?? this.#last;
    this.table.aimed(words);
  }

  #release(): void {
    if (this.aim) this.table.fire(this.aim);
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

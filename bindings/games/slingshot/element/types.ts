import type { Shot, Sizes, State } from "../types.js";
import type { ElementWith, Playable } from "../../../web/base/types.js";

export interface Members extends Playable {
  /** A bundled level, by its number from 1 or its name. */
  level: number | string;
  /** The URL of a Science Birds file, in place of `level`. */
  src: string;
  /** The text of such a file, in place of `src`. `level` then names it. */
  xml: string;
  sizes: Sizes;
  /** Who plays when it plays by itself, such as `"planner:shots=300"`. */
  agent: string;
  /** Shots to play in place of an agent's, as a run's `shots` column has them, or `"none"`. */
  shots: string;
  /** The agent takes its random numbers as in this episode of a run with this seed. */
  seed: number;
  episode: number;
  /** 1 is real time. */
  speed: number;
  /** Between shots. Undefined until a level has loaded. */
  readonly state: State | undefined;
  /** Fires the next bird. Returns false if there is none, or one is in the air. */
  shoot(shot: Shot): Promise<boolean>;
  /** Uses the ability of the bird that is in the air. */
  tap(): void;
  restart(): void;
}

export interface Events {
  "playout-load": { name: string; state: State };
  /** All has come to rest after a shot. */
  "playout-shot": { shot: Shot; state: State };
  /** A searching agent has found a better play. */
  "playout-learn": { tried: number; score: number; won: boolean };
  "playout-end": { won: boolean; score: number; stars: number; shots: Shot[] };
}

export type PlayoutSlingshot = ElementWith<Members, Events>;

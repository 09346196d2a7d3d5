// A finished game as a list of pictures, which a report can show without the game's code.

import type { Scene } from "./scene.js";
import type { Viewer } from "./viewer.js";
import { describeEnd, describeLast } from "./wording.js";

/** A longer game keeps its end. */
const MOST_FRAMES = 300;
const MOST_CHARACTERS = 150_000;

export interface Film {
  title?: string;
  /** By seat. */
  names: string[];
  /** Null if the game was forfeited. */
  scores: number[] | null;
  frames: { move: number; caption: string; scene: Scene }[];
}

/** `seat` is the one that looks. */
export function filmOf(viewer: Viewer, choices: number[], seat: number, names: string[]): Film {
  const frames: Film["frames"] = [];
  for (let at = Math.max(0, choices.length - MOST_FRAMES); at <= choices.length; at++) {
    const frame = viewer.goTo(choices.slice(0, at)).frame({ seat, reveals: true });
    // Seats that move at once have one picture between them.
    if (frame.length === frames.at(-1)?.move) continue;
    const end = frame.scores ? ` ${describeEnd(frame.scores, names)}` : "";
    const caption = describeLast(frame, names) + end;
    frames.push({ move: frame.length, caption, scene: { ...frame.scene, paths: [] } });
  }
  let room = MOST_CHARACTERS;
  const dropped = frames.findLastIndex((frame) => (room -= JSON.stringify(frame).length) < 0);
  return { names, scores: viewer.match.scores, frames: frames.slice(dropped + 1) };
}

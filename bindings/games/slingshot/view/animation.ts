// A play as one HTML page that needs nothing else.

import { STEP_SECONDS } from "../kernel/physics.js";
import { drawing, type Shape, shape, toElement } from "../../../core/view/shapes.js";
import { birdArt, pieceArt } from "./art.js";
import { describeState } from "./narrate.js";
import { placement, scenery, upright, viewBox, viewOf } from "./picture.js";
import type { Recording } from "../rules/simulation.js";
import type { Pose } from "../types.js";

const STEPS_PER_FRAME = 2;
const BLAST_FRAMES = 5;

const PLAYER = `
const sprites = document.querySelectorAll(".sprite");
const [button, slider, score] = ["button", "input", "output"].map((name) => document.querySelector(name));
let playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
function show(at) {
  slider.value = at;
  score.value = "Score " + scores[at].toLocaleString("en-US");
  button.textContent = playing ? "Pause" : "Play";
  tracks.forEach((track, i) => {
    const [, transform] = track.findLast(([from]) => from <= at) ?? [];
    sprites[i].style.display = transform ? "" : "none";
    if (transform) sprites[i].setAttribute("transform", transform);
  });
}
slider.max = scores.length - 1;
slider.oninput = () => show(+slider.value);
button.onclick = () => { playing = !playing; show(slider.value === slider.max ? 0 : +slider.value); };
setInterval(() => {
  if (!playing) return;
  playing = +slider.value + 1 < +slider.max;
  show(Math.min(+slider.value + 1, +slider.max));
}, ${1000 * STEP_SECONDS * STEPS_PER_FRAME});
show(0);`;

/** From which frame on a sprite has which transform. An empty one hides it. */
type Track = [frame: number, transform: string][];

/** A bird that is above the picture is shown small at its top edge. */
function withinSight(bird: Pose, top: number): string {
  return bird.y < top ? placement(bird) : `${placement({ ...bird, y: top - 0.15 })} scale(.6)`;
}

function choreograph(
  { states, frames }: Recording,
  top: number,
): {
  sprites: Shape[];
  tracks: Track[];
  scores: number[];
} {
  const cast = new Map<string, { art: Shape[]; track: Track }>();
  const scores: number[] = [];
  const blasts: { art: Shape[]; track: Track }[] = [];
  for (const [turn, shot] of frames.entries()) {
    for (const [step, frame] of shot.entries()) {
      const at = scores.length;
      for (const { x, y, radius } of frame.blasts) {
        const art = [shape("circle", { r: radius / 2, fill: "#f28c28", opacity: 0.5 })];
        blasts.push({
          art,
          track: [
            [at, placement({ x, y, rotation: 0 })],
            [at + BLAST_FRAMES, ""],
          ],
        });
      }
      if (step % STEPS_PER_FRAME !== 0) continue;
      const present = new Map<string, string>();
      for (const thing of [...frame.pieces, ...frame.projectiles]) {
        const key = "life" in thing ? `${thing.id}` : `${turn} ${thing.id}`;
        const art = (): Shape[] =>
          "life" in thing ? pieceArt(thing, states[0].sizes) : [birdArt(thing.type)];
        if (!cast.has(key)) cast.set(key, { art: art(), track: [] });
        present.set(key, "life" in thing ? placement(thing) : withinSight(thing, top));
      }
      for (const [key, { track }] of cast) {
        const transform = present.get(key) ?? "";
        if (track.at(-1)?.[1] !== transform) track.push([at, transform]);
      }
      scores.push(frame.score);
    }
  }
  const all = [...cast.values(), ...blasts];
  return {
    sprites: all.map(({ art }) => shape("g", { class: "sprite" }, art)),
    tracks: all.map(({ track }) => track),
    scores: [...scores, states.at(-1)!.score],
  };
}

export function animationPage(document: Document, name: string, recording: Recording): string {
  const [first] = recording.states;
  const view = viewOf(first);
  const { sprites, tracks, scores } = choreograph(recording, view.top);
  const svg = toElement(
    document,
    drawing(viewBox(view), [upright([...scenery(first, view), ...sprites])]),
  );
  const heading = document.createElement("h1");
  heading.textContent = `${name}: ${describeState(recording.states.at(-1)!)}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>A slingshot play</title>
<style>
:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
main { max-width: 1100px; margin: auto; }
h1 { font-size: 1.2rem; overflow-wrap: anywhere; }
svg { border-radius: 8px; }
p { display: flex; gap: 12px; align-items: center; }
input { flex: 1; }
button { min-width: 5em; font: inherit; }
output { min-width: 7em; text-align: right; }
</style>
<main>
${heading.outerHTML}
${svg.outerHTML}
<p><button>Play</button><input type="range" value="0" aria-label="Time"><output aria-live="off"></output></p>
</main>
<script>const tracks = ${JSON.stringify(tracks)}, scores = ${JSON.stringify(scores)};${PLAYER}</script>
</html>
`;
}

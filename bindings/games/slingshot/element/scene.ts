// The level as it is drawn, with the game's own art. World units, with y up.

import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { points, type Shape, toElement } from "../../../core/view/shapes.js";
import { flight, releasePoint, restPoint } from "../rules/aim.js";
import { birdArt, pieceArt } from "../view/art.js";
import type { Bounds } from "../rules/catalogue.js";
import { placement, queue, scenery, viewBox } from "../view/picture.js";
import type { Analysis, Hit, Point, Pose, Shot } from "../types.js";
import type { LiveEpisode } from "./episode.js";
import type { SearchProgress } from "./progress.js";

export interface Aiming {
  shot: Shot;
  analysis: Analysis;
}

const CLOUD =
  "M-1.1 0h2.2a.35 .35 0 0 1-.1 .7a.55 .55 0 0 1-1 .2a.45 .45 0 0 1-.8-.25a.33 .33 0 0 1-.3-.65z";

/** The sky and the hills come first in the scenery, and only they lie behind the clouds. */
const BACKDROP = 2;

const once = (key: unknown[], draw: () => Shape[]): unknown =>
  guard(key, () => draw().map((part) => toElement(document, part)));
const line = (path: readonly Point[], name: string): TemplateResult =>
  svg`<polyline class=${name} points=${points(path.map(({ x, y }) => [x, y]))} />`;
const dots = (path: readonly Point[], name: string): TemplateResult =>
  svg`<path class=${name} d=${path.map(({ x, y }) => `M${x.toFixed(2)} ${y.toFixed(2)}h0`).join("")} />`;
const sprite = (pose: Pose, art: unknown, name = ""): TemplateResult =>
  svg`<g class=${name} transform=${placement(pose)}>${art}</g>`;

function clouds({ left, right, bottom, top }: Bounds): TemplateResult[] {
  const size = (right - left) / 20;
  const places = [
    [0.2, 0.7, 1],
    [0.53, 0.8, 0.7],
    [0.85, 0.66, 0.85],
  ];
  return places.map(([across, up, scale]) => {
    const place = `${left + across * (right - left)} ${bottom + up * (top - bottom)}`;
    return svg`<path class="cloud" d=${CLOUD} transform="translate(${place}) scale(${scale * size})" />`;
  });
}

function guide({ state }: LiveEpisode, { shot, analysis }: Aiming): TemplateResult {
  const { path, hit, bounce, tap } = analysis;
  const ring = (at: Hit | null | undefined, name: string): unknown =>
    at ? svg`<circle class=${name} cx=${at.x} cy=${at.y} r="0.22" />` : nothing;
  const tapped = tap !== null && flight(state, shot)(Math.min(tap, hit?.seconds ?? tap));
  return svg`<g class="guide">
    ${dots(bounce?.path ?? [], "bounce")} ${ring(bounce?.hit, "second")}
    ${dots(path, "flight")} ${ring(hit, "first")}
    ${
      tapped
        ? svg`<g class="tap" transform="translate(${tapped.x} ${tapped.y}) scale(1 -1)">
      <circle r="0.13" /><text y="-0.28">tap</text></g>`
        : nothing
    }
  </g>`;
}

/** The bird in the band, and those that wait. */
function birds({ state, flying }: LiveEpisode, shot?: Shot): TemplateResult {
  const [next, ...waiting] = state.birds;
  const rest = restPoint(state);
  const held = shot ? releasePoint(state, shot) : rest;
  const prong = (side: number): Point => ({ x: rest.x + 0.1 + 0.25 * side, y: rest.y });
  const loaded = next && !flying;
  return svg`${line([prong(-1), held, prong(1)], "band")}
    ${once([state], () => queue(state, waiting))}
    ${
      loaded
        ? sprite(
            { ...held, rotation: shot?.angle ?? 0 },
            once([next], () => [birdArt(next)]),
          )
        : nothing
    }`;
}

function tries({ recent, bestPath }: SearchProgress): TemplateResult {
  const faded = recent.map(
    ({ path }, i) => svg`<g opacity=${(i + 1) / recent.length}>${line(path, "try")}</g>`,
  );
  return svg`${faded}${line(bestPath, "best")}`;
}

export function drawScene(
  live: LiveEpisode,
  view: Bounds,
  aiming?: Aiming,
  progress?: SearchProgress,
): TemplateResult {
  const { first, frame, trail, bursts } = live;
  const struck = aiming?.analysis.hit?.piece?.id;
  const above = frame.projectiles.filter(({ y }) => y > view.top);
  return html`<svg class="scene" viewBox=${viewBox(view).join(" ")} aria-hidden="true">
    <g transform="scale(1 -1)">
      <g class="scenery">${once([first], () => scenery(first, view).slice(0, BACKDROP))}</g>
      ${guard([first], () => clouds(view))}
      ${once([first], () => scenery(first, view).slice(BACKDROP))} ${dots(trail, "trail")}
      ${repeat(
        frame.pieces,
        ({ id }) => id,
        (piece) =>
          sprite(
            piece,
            once([first], () => pieceArt(piece, first.sizes)),
            piece.id === struck ? "struck" : "",
          ),
      )}
      ${progress ? tries(progress) : nothing} ${aiming ? guide(live, aiming) : nothing}
      ${birds(live, aiming?.shot)}
      ${frame.projectiles.map((bird) =>
        sprite(
          bird,
          once([bird.type], () => [birdArt(bird.type)]),
        ),
      )}
      ${above.map(({ x }) => svg`<path class="above" d="M${x} ${view.top - 0.1}l.2-.3h-.4z" />`)}
      ${bursts.map(({ x, y, radius, kind }) => svg`<circle class=${kind} cx=${x} cy=${y} r=${radius} />`)}
    </g>
  </svg>`;
}

/** The best score against the shots tried. */
export function drawCurve({ history, tried }: SearchProgress): TemplateResult {
  const top = Math.max(1, ...history.map(([, score]) => score));
  const steps = history.map(([at, score]) => `H${(100 * at) / tried}V${30 - (28 * score) / top}`);
  return html`<svg class="curve" viewBox="-1 0 102 32" aria-hidden="true">
    <path d="M0 30${steps.join("")}H100" />
  </svg>`;
}

// The board's look: the painter's canvas, and over it the path, the ends and the cursor.

import { css, html, nothing, type TemplateResult } from "lit";
import { type Place, xOf, yOf } from "../kernel/engine.js";
import { points } from "../../../core/view/shapes.js";
import type { Query } from "../search/attempt.js";
import type { Point } from "../types.js";

/** On a larger map, grid lines would hide the cells. */
const MOST_RULED = 80;

export interface View {
  query: Query;
  canvas: HTMLCanvasElement;
  /** Empty until the search has been shown to its end. */
  turns: Point[];
  /** The cell being expanded. */
  current?: Place;
  cursor: Place;
}

const spot = (name: string, place: Place, text = ""): TemplateResult =>
  html`<b class=${name} part=${name} .style=${`--x:${xOf(place)};--y:${yOf(place)}`}>${text}</b>`;

export function drawMap({ query, canvas, turns, current, cursor }: View): TemplateResult {
  const { width, height } = query.terrain;
  const line = points(turns.map(([x, y]) => [x + 0.5, y + 0.5]));
  return html`<div class=${Math.max(width, height) <= MOST_RULED ? "ruled" : ""} aria-hidden="true">
    ${canvas}
    <svg viewBox="0 0 ${width} ${height}" preserveAspectRatio="none">
      <polyline part="path" points=${line} />
    </svg>
    ${current === undefined ? nothing : spot("current", current)} ${spot("start", query.start, "S")}
    ${spot("goal", query.goal, "G")} ${spot("cursor", cursor)}
  </div>`;
}

export const boardStyle = css`
  :host {
    --natural-width: 860px;
    --path: var(--playout-path, light-dark(#d9480f, #ffa94d));
  }
  .board {
    container-type: inline-size;
    align-self: center;
    width: min(100%, max(75vh, 320px) * var(--columns) / var(--rows));
    aspect-ratio: var(--columns) / var(--rows);
    background: var(--playout-board, light-dark(#f7f6f1, #11151a));
    box-shadow: 0 0 0 1px var(--rule);
    cursor: crosshair;
  }
  .board > div,
  canvas,
  .board svg {
    --side: calc(100cqi / var(--columns));
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  canvas {
    image-rendering: pixelated;
  }
  .ruled svg {
    --line: light-dark(#0000000f, #ffffff0d) 1px, transparent 0;
    background: linear-gradient(var(--line)), linear-gradient(90deg, var(--line));
    background-size: var(--side) var(--side);
  }
  polyline {
    fill: none;
    stroke: var(--path);
    stroke-width: clamp(2px, var(--side) * 0.22, 6px);
    stroke-linecap: round;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .board b {
    --size: max(var(--side), 7px);
    position: absolute;
    top: calc((var(--y) + 0.5) * var(--side));
    left: calc((var(--x) + 0.5) * var(--side));
    width: var(--size);
    height: var(--size);
    translate: -50% -50%;
  }
  .board .start,
  .board .goal {
    --size: max(var(--side) * 0.9, 22px);
    display: grid;
    place-content: center;
    border: 2px solid #fff;
    border-radius: 50%;
    background: #14804a;
    box-shadow: 0 1px 3px #0006;
    color: #fff;
    font-size: calc(var(--size) * 0.52);
    line-height: 1;
    cursor: grab;
  }
  .board .goal {
    background: #c2185b;
  }
  .current {
    border-radius: 25%;
    background: var(--path);
  }
  .cursor {
    display: none;
    outline: 2px solid var(--ink);
    box-shadow: 0 0 0 4px var(--paper);
  }
  .board:focus-visible .cursor {
    display: block;
  }
  .keys,
  .board:focus-visible ~ p .pointer {
    display: none;
  }
  .board:focus-visible ~ p .keys {
    display: inline;
  }
  /* Its figures never make it wrap, since the board would move under a stroke that changes a figure. */
  .header {
    flex-wrap: nowrap;
  }
  .figures {
    overflow: hidden;
  }
  code {
    display: block;
    overflow-wrap: anywhere;
    user-select: all;
  }
  summary {
    width: fit-content;
    cursor: pointer;
  }
  .choices {
    display: flex;
    flex: 1 1 420px;
    gap: inherit;
    min-width: 0;
  }
  .choices select {
    flex: 1 1 0;
  }
  @container (width < 420px) {
    .header {
      flex-wrap: wrap;
      gap: 4px;
    }
    .figures {
      flex-basis: 100%;
      gap: 12px;
    }
    dd {
      font-size: 16px;
    }
    .choices select {
      padding: 0 0 0 4px;
    }
  }
`;

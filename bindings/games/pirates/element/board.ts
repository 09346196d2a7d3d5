// One agent's board: the sea, what the agent has done on it, and the objects.

import { css, html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { drawing, points, toElement } from "../../../core/view/shapes.js";
import { CELLS, columnOf, dangerAt, formatCell, NAMES } from "../rules/map.js";
import { type MapObject, OBJECTS, type PirateMap, rowOf } from "../rules/map.js";
import { icon } from "../view/picture.js";
import type { Scene } from "./playback.js";

export interface Handlers {
  press(event: PointerEvent, piece: MapObject): void;
  key(event: KeyboardEvent, piece: MapObject): void;
}

export interface View {
  title: string;
  map: PirateMap;
  scene: Scene;
  /** Every board shows the same map, so Tab stops on the objects of only one. */
  tabbable: boolean;
  readonly: boolean;
  /** The cell where a dragged object may not go. */
  refused?: number;
}

/** The compass points to these, so no fog hides them. */
const KNOWN: MapObject[] = ["chest", "tortuga"];

const art = (piece: MapObject | "jack"): unknown =>
  guard([], () => toElement(document, drawing([0, 0, 1, 1], [icon(piece, 0)])));
const place = (cell: number): string => `--row:${rowOf(cell)};--column:${columnOf(cell)}`;

function drawCell({ map, scene, refused }: View, cell: number): TemplateResult {
  const count = scene.expansions?.[cell] ?? 0;
  const classes = [
    dangerAt(map, cell) && (dangerAt(map, cell, scene.krakenDead) ? "lethal" : "calmed"),
    scene.fog?.has(cell) && "fog",
    cell === scene.current && "current",
    cell === refused && "refused",
  ];
  const heat = count && Math.min(100, 32 + 8 * Math.log2(count));
  return html`<i class=${classes.filter(Boolean).join(" ")} .style=${`--heat:${heat}%`}></i>`;
}

function drawPath(path: number[]): TemplateResult {
  const line = points(path.map((cell) => [columnOf(cell) + 0.5, rowOf(cell) + 0.5]));
  return html`<svg class="path" viewBox="0 0 9 9" aria-hidden="true">
    ${svg`<polyline points=${line} />`}
  </svg>`;
}

function drawPiece(
  { map, scene, tabbable, readonly }: View,
  piece: MapObject,
  on: Handlers,
): TemplateResult {
  const cell = map[piece];
  const sharers = OBJECTS.filter((other) => map[other] === cell);
  const classes = [
    `piece ${piece}`,
    sharers.length > 1 && (sharers[0] === piece ? "before" : "after"),
    scene.fog?.has(cell) && !KNOWN.includes(piece) && "dim",
    piece === "kraken" && scene.krakenDead && "dim dead",
  ];
  const name = NAMES[piece].replace("the", "The");
  return html`<button
    type="button"
    class=${classes.filter(Boolean).join(" ")}
    .style=${place(cell)}
    title=${name}
    aria-label="${name} on ${formatCell(cell)}.${readonly ? "" : " Arrow keys move it."}"
    ?disabled=${readonly}
    tabindex=${tabbable ? nothing : -1}
    @pointerdown=${(event: PointerEvent) => on.press(event, piece)}
    @keydown=${(event: KeyboardEvent) => on.key(event, piece)}
  >
    ${art(piece)}
  </button>`;
}

export function drawPanel(view: View, on: Handlers): TemplateResult {
  const { title, scene } = view;
  return html`<div class="panel" role="group" aria-label=${title}>
    <p class="heading"><b>${title}</b><span>${scene.figure}</span></p>
    <div class="sea" part="board">
      ${CELLS.map((cell) => drawCell(view, cell))} ${drawPath(scene.path)}
      ${OBJECTS.toReversed().map((piece) => drawPiece(view, piece, on))}
      <span class="piece jack" .style=${place(scene.jack)} aria-hidden="true">${art("jack")}</span>
    </div>
    <p class="note">${scene.caption}</p>
  </div>`;
}

export const boardStyle = css`
  :host {
    --sea: var(--playout-sea, light-dark(#dcecf8, #1b3247));
    --danger: var(--playout-danger, light-dark(#f3a69e, #8c3a3a));
    --expanded: var(--playout-expanded, light-dark(#3f93de, #3f8fd6));
    --natural-width: 760px;
  }
  .panels {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(max(210px, 40%), 100%), 1fr));
    justify-items: center;
    gap: 12px 16px;
  }
  .panel {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    grid-template-rows: 1fr auto auto;
    gap: 6px;
    width: 100%;
    max-width: 460px;
  }
  .heading {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: 0 8px;
    margin: 0;
  }
  .heading span {
    color: var(--faint);
    font-size: 13px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .sea {
    position: relative;
    display: grid;
    grid: repeat(9, 1fr) / repeat(9, 1fr);
    aspect-ratio: 1;
    direction: ltr;
    -webkit-user-select: none;
    user-select: none;
  }
  .sea i {
    margin: 1px;
    border-radius: 14%;
    background: color-mix(in oklab, var(--expanded) var(--heat), var(--sea));
    transition: background 0.2s;
  }
  .sea .lethal {
    background: var(--danger);
  }
  .sea .calmed {
    box-shadow: inset 0 0 0 2px var(--danger);
  }
  .sea .fog {
    background: var(--playout-fog, light-dark(#98a1ad, #0c0f13));
  }
  .sea .current {
    background: #f8d660;
    transition: none;
  }
  .sea .refused {
    outline: 3px solid light-dark(#b3261e, #ffb4ab);
    outline-offset: -2px;
  }
  .path {
    position: absolute;
    inset: 0;
    fill: none;
    stroke: var(--playout-path, light-dark(#12294a, #fff));
    stroke-width: 0.11;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .sea .piece {
    position: absolute;
    display: grid;
    width: calc(100% / 9);
    height: calc(100% / 9);
    min-height: 0;
    padding: 1.3%;
    border: 0;
    border-radius: 50%;
    background: #fffaf0;
    box-shadow: 0 1px 3px #0007;
    cursor: grab;
    touch-action: none;
    grid: 100% / 100%;
    translate: calc(var(--column) * 100% + var(--aside, 0%))
      calc(var(--row) * 100% + var(--aside, 0%));
    transition:
      translate 0.12s ease-out,
      opacity 0.2s;
  }
  .piece:disabled {
    pointer-events: none;
  }
  .piece svg {
    scale: 1.08;
  }
  .sea .davy {
    background: #22262e;
  }
  .sea .jack {
    background: #f8d660;
    pointer-events: none;
  }
  .before,
  .after {
    --aside: 18%;
    scale: 0.8;
  }
  .before {
    --aside: -18%;
  }
  .dim {
    opacity: 0.45;
  }
  .dead {
    rotate: 180deg;
  }
  @container (width > 520px) {
    .slider {
      max-width: 220px;
      margin-left: auto;
    }
  }
  .advice.broken {
    position: sticky;
    bottom: 0;
    background: var(--paper);
    color: light-dark(#96201a, #ffc4bd);
  }
  .input input {
    flex: 1 1 60%;
    font:
      14px ui-monospace,
      monospace;
  }
`;

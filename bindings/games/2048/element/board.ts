// The board's look.

import { css, html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Move, ReadonlyBoard } from "../rules/board.js";
import { icon } from "../../../web/base/controls.js";
import type { Tile } from "./tiles.js";

/** By log2 of the tile, from 2 on: cool and pale, then warm, then deep. */
const LIGHT_TILES = [
  "#e6eef8",
  "#c7dcf5",
  "#9ac7f2",
  "#7fd6d2",
  "#94dc9c",
  "#d3e272",
  "#f8d660",
  "#fbb14f",
  "#f98d62",
];
const DEEP_TILES = ["#cf3a4f", "#b52c86", "#8139c4", "#4c47cf", "#16609f", "#0b6e62", "#7a4a1e"];

function drawTile({ value, row, column, state }: Tile): TemplateResult {
  const power = Math.log2(value);
  const colour = [...LIGHT_TILES, ...DEEP_TILES][power - 1] ?? DEEP_TILES.at(-1);
  const ink = power > LIGHT_TILES.length ? "#fff" : "#18202b";
  const digits = Math.max(3, String(value).length);
  // As a property: a page's CSP may forbid the attribute.
  const style = `--row:${row};--column:${column};--digits:${digits};--fill:${colour};--text:${ink}`;
  return html`<div class="tile ${state}" .style=${style}>
    <span part="tile tile-${value}">${value}</span>
  </div>`;
}

export function drawTiles(board: ReadonlyBoard, tiles: Tile[], hint?: Move): TemplateResult {
  const size = `--rows:${board.length};--columns:${board[0].length}`;
  return html`<div class="cells" .style=${size} aria-hidden="true">
      ${board.flat().map(() => html`<i></i>`)} ${repeat(tiles, ({ id }) => id, drawTile)}
    </div>
    ${hint ? html`<div class="hint ${hint}">${icon("arrow")}</div>` : nothing}`;
}

export function describeBoard(board: ReadonlyBoard): string {
  const cells = (row: readonly number[]): string => row.map((tile) => tile || "empty").join(", ");
  return board.map((row, i) => `Row ${i + 1}: ${cells(row)}.`).join(" ");
}

export const boardStyle = css`
  :host {
    --natural-width: 420px;
  }
  .stage {
    position: relative;
  }
  .board {
    container-type: inline-size;
    padding: 5px;
    border-radius: calc(var(--radius) * 0.85);
    background: var(--playout-board, light-dark(#27303d, #0e1115));
    cursor: grab;
  }
  .cells {
    --side: calc(100cqi / var(--columns));
    --gap: min(5px, var(--side) * 0.06);
    position: relative;
    display: grid;
    grid: repeat(var(--rows), var(--side)) / repeat(var(--columns), var(--side));
    direction: ltr;
  }
  .cells i,
  .tile span {
    margin: var(--gap);
    border-radius: min(var(--radius) * 0.55, var(--side) * 0.12);
    background: #ffffff12;
  }
  .tile {
    position: absolute;
    display: grid;
    width: var(--side);
    height: var(--side);
    translate: calc(var(--column) * 100%) calc(var(--row) * 100%);
    transition: translate var(--slide) ease-out;
  }
  .tile span {
    display: grid;
    place-content: center;
    background: var(--fill);
    color: var(--text);
    font-size: calc(var(--side) * 1.08 / var(--digits));
    font-weight: 700;
    line-height: 1;
  }
  .new span {
    animation: appear var(--slide) var(--slide) ease-out backwards;
  }
  .merged span {
    animation: merge calc(1.4 * var(--slide)) calc(0.8 * var(--slide)) ease-out backwards;
  }
  @keyframes appear {
    from {
      scale: 0;
    }
  }
  @keyframes merge {
    from {
      scale: 0;
    }
    50% {
      scale: 1.14;
    }
  }
  .hint {
    position: absolute;
    top: calc(50% + var(--down, 0) * (50% - 16px));
    left: calc(50% + var(--right, 0) * (50% - 16px));
    display: grid;
    padding: 8px;
    border-radius: 50%;
    background: var(--accent);
    box-shadow: 0 0 0 3px var(--paper);
    color: var(--paper);
    translate: -50% -50%;
    animation: appear 0.15s ease-out;
  }
  .hint .icon {
    width: 24px;
    stroke-width: 2.4;
  }
  .up {
    --down: -1;
    rotate: -90deg;
  }
  .down {
    --down: 1;
    rotate: 90deg;
  }
  .left {
    --right: -1;
    rotate: 180deg;
  }
  .right {
    --right: 1;
  }
  .ending {
    position: absolute;
    top: 0;
    left: 50%;
    padding: 3px 14px;
    border-radius: 99px;
    background: var(--ink);
    box-shadow: 0 0 0 3px var(--paper);
    color: var(--paper);
    font-size: 13px;
    white-space: nowrap;
    translate: -50% -40%;
    animation: appear 0.2s ease-out;
  }
  select {
    max-width: 9em;
  }
`;

// The look of a game's scene: boards, pieces and cards.

import { css } from "lit";

export const sceneStyle = css`
  :host {
    --seat-0: #e5484d;
    --seat-1: #f7c02f;
    --seat-2: #2fa56f;
    --seat-3: #8e6be0;
    --seat-4: #ef7d2c;
    --seat-5: #22a9c4;
    --seat-6: #de5fb0;
    --seat-7: #8b8f98;
  }
  .scene {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    outline: none;
    container-type: inline-size;
  }
  .scene pre {
    justify-self: center;
    box-sizing: border-box;
    display: grid;
    justify-content: safe center;
    width: 100%;
    max-height: 70vh;
    margin: 0;
    padding: 14px;
    overflow: auto;
    border-radius: 10px;
    background: var(--well);
    font:
      16px/1.4 ui-monospace,
      monospace;
  }
  .scene pre:not(:first-child) {
    padding: 8px;
    font-size: 13px;
  }
  .caption {
    margin: 0;
    text-align: center;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .scene .figures {
    flex-wrap: wrap;
    justify-content: space-evenly;
    text-align: center;
  }
  .live {
    cursor: pointer;
  }
  .grid {
    --across: var(--columns);
    --padding: 0px;
    --size: min(
      (100cqi - 2 * var(--padding)) / var(--across),
      104px,
      max(32px, 72vh / var(--rows))
    );
    justify-self: center;
    padding: var(--padding);
    border-radius: 10px;
    -webkit-user-select: none;
    user-select: none;
    touch-action: manipulation;
  }
  [role="row"] {
    display: flex;
  }
  .cell {
    position: relative;
    display: grid;
    flex: none;
    place-content: center;
    place-items: center;
    width: var(--size);
    height: var(--size);
    font-size: calc(var(--size) * 0.62);
    line-height: 1;
    outline-offset: -3px;
  }
  .cell::before,
  .cell::after,
  .piece {
    position: absolute;
    inset: 3%;
    border-radius: 14%;
    content: "";
  }
  .cell::before {
    background: var(--fill, color-mix(in srgb, var(--ink) 8%, var(--paper)));
  }
  .cell::after {
    transition: background 0.12s;
  }
  .cell.live:is(:hover, [data-lit])::after,
  .cell.picked::after {
    background: color-mix(in srgb, var(--accent) 22%, transparent);
  }
  .cell.picked::after,
  .picking .cell.live::after {
    box-shadow: inset 0 0 0 3px var(--accent);
  }
  .piece {
    inset: 12%;
    border-radius: 50%;
    background: radial-gradient(circle at 35% 28%, #fff5, transparent 60%) var(--piece);
    box-shadow:
      inset 0 -0.06em 0.08em #0004,
      0 0 0 1px #0002;
  }
  .changed > .piece::after {
    position: absolute;
    inset: 38%;
    border-radius: 50%;
    background: #fff;
    box-shadow: 0 0 0 1px #0003;
    opacity: 0.85;
    content: "";
  }
  .changed > .piece:has(+ .text)::after {
    display: none;
  }
  .changed > :is(.piece, .text) {
    animation: appear 0.2s ease-out;
  }
  .text,
  .scene small {
    position: relative;
    color: color-mix(in srgb, var(--color, var(--ink)) 78%, var(--ink));
    font-weight: 650;
  }
  .cell .text {
    font-size: min(1em, 2em / var(--length));
    white-space: nowrap;
  }
  .piece + .text {
    color: var(--color, #1b1f24);
    scale: 0.7;
  }
  .cell small {
    font-size: 0.3em;
  }
  .checkered,
  .lines {
    --ink: #1b1f24;
    overflow: hidden;
    background: #e6c48d;
  }
  .checkered .cell::before,
  .checkered .cell::after {
    inset: -0.3px;
    border-radius: 0;
  }
  .checkered .cell::before {
    background: var(--fill, #f0dcb8);
  }
  .checkered .text {
    scale: 1.3;
    font-weight: 400;
  }
  .checkered .piece + .text {
    scale: 0.7;
  }
  .checkered .dark::before {
    background: var(--fill, #b58863);
  }
  .lines .cell::before {
    inset: 0;
    border-radius: 0;
    background:
      linear-gradient(#0007 0 0) center / 100% 1px no-repeat,
      linear-gradient(#0007 0 0) center / 1px 100% no-repeat var(--fill, transparent);
  }
  .lines .piece {
    inset: 5%;
  }
  .holes {
    --padding: 8px;
    overflow: hidden;
    border-radius: 16px;
    background: var(--playout-board, linear-gradient(#2b72d6, #1c54ad));
  }
  .holes .cell::before,
  .holes .cell::after,
  .holes .piece {
    inset: 9%;
    border-radius: 50%;
  }
  .holes .cell::before {
    background: var(--fill, var(--paper));
    box-shadow: inset 0 0.07em 0.1em #0005;
  }
  .holes .cell:has(.piece)::after {
    display: none;
  }
  .holes .changed > .piece {
    z-index: 1;
    animation: fall 0.3s ease-in;
  }
  .hexes {
    --across: calc(var(--columns) + (var(--rows) - 1) / 2);
    padding-block: calc(var(--size) * 0.15);
  }
  .hexes [role="row"] {
    margin-left: calc(var(--y) * var(--size) / 2);
  }
  .hexes .cell {
    height: calc(var(--size) * 0.866);
  }
  .hexes .cell::before,
  .hexes .cell::after {
    inset: -13% 3%;
    border-radius: 0;
    clip-path: polygon(50% 0, 100% 25%, 100% 75%, 50% 100%, 0 75%, 0 25%);
  }
  .hexes .piece {
    inset: 9.5% 15%;
  }
  .cards,
  .moves {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 8px;
  }
  .cards .note {
    width: 100%;
    margin-bottom: -2px;
    text-align: center;
  }
  .cards .face {
    --ink: #1b1f24;
    position: relative;
    display: grid;
    place-content: center;
    gap: 0;
    min-width: clamp(44px, 15cqi, 64px);
    height: clamp(62px, 21cqi, 90px);
    padding: 0 6px;
    border: 1px solid #0003;
    border-radius: 8px;
    background: var(--fill, #fffefa);
    box-shadow: 0 1px 3px #0003;
    text-align: center;
    transition: translate 0.12s;
  }
  .face .text {
    font-size: max(13px, min(28px, 76px / var(--length)));
    line-height: 1.15;
  }
  .face small {
    font-size: 11px;
    font-weight: 500;
  }
  .face .piece {
    inset: 6px auto auto 6px;
    width: 12px;
    height: 12px;
  }
  .face .piece + .text {
    scale: 1;
  }
  .cards .back {
    background: repeating-linear-gradient(45deg, #2b72d6 0 5px, #1c54ad 5px 10px);
    box-shadow:
      inset 0 0 0 3px #fffefa,
      0 1px 3px #0003;
  }
  .cards .live {
    border-color: var(--accent);
  }
  .cards .live:is(:hover, :focus-visible) {
    translate: 0 -4px;
  }
  .moves {
    max-height: 14em;
    margin: -4px;
    padding: 4px;
    overflow-y: auto;
  }
  .moves:not(:has(button)) {
    display: none;
  }
  /* The buttons' place is kept while an agent moves. */
  slot:has(> pre) + .moves.kept {
    display: flex;
    min-height: 44px;
  }
  .moves button {
    min-width: 36px;
    padding: 0 10px;
    border-color: transparent;
    background: var(--tint);
    color: var(--accent);
    overflow-wrap: anywhere;
  }
  .moves button:hover {
    border-color: var(--accent);
  }
  .shapes {
    width: 100%;
    max-height: 72vh;
    fill: var(--ink);
    -webkit-user-select: none;
    user-select: none;
  }
  .shapes text:not(.live) {
    pointer-events: none;
  }
  .shapes .live:hover {
    opacity: 0.7;
  }
  .shapes .best {
    filter: drop-shadow(0 0 2px #17794a) drop-shadow(0 0 2px #17794a);
  }
  .badge {
    padding: 1px 5px;
    border-radius: 99px;
    background: #3d4550;
    color: #fff;
    font-size: 11px;
    font-weight: 600;
    line-height: 1.4;
    white-space: nowrap;
  }
  .badge.best {
    background: #17794a;
    box-shadow: 0 0 0 2px #fff;
  }
  .cell .badge {
    position: absolute;
    z-index: 2;
    top: 50%;
    left: 50%;
    font-size: clamp(8px, 0.36em, 13px);
    translate: -50% -50%;
  }
  .face .badge {
    position: absolute;
    bottom: -8px;
    left: 50%;
    translate: -50%;
  }
  @keyframes appear {
    from {
      opacity: 0;
      transform: scale(0.6);
    }
  }
  @keyframes fall {
    from {
      translate: 0 calc((var(--y) + 1) * var(--size) * -1);
    }
  }
`;

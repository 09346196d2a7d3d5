// The look that the elements and the playground share. Pages set the `--playout-*` properties;
// rules here read the short names, which fall back on a light or a dark default.

import { css } from "lit";

export const theme = css`
  :host {
    color-scheme: light dark;
    --paper: var(--playout-background, light-dark(#fff, #1a1e24));
    --ink: var(--playout-color, light-dark(#1b1f24, #e6e9ed));
    --accent: var(--playout-accent, light-dark(#1f63b5, #7db3f2));
    --radius: var(--playout-radius, 14px);
    --faint: color-mix(in srgb, var(--ink) 70%, var(--paper));
    --rule: color-mix(in srgb, var(--ink) 15%, var(--paper));
    --well: color-mix(in srgb, var(--ink) 5%, var(--paper));
    --tint: color-mix(in srgb, var(--accent) 10%, var(--paper));
    display: block;
    color: var(--ink);
    font: 15px/1.4 var(--playout-font, system-ui, sans-serif);
    direction: ltr;
    letter-spacing: normal;
    text-align: start;
    text-indent: 0;
    text-transform: none;
    white-space: normal;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  .problem {
    margin: 0;
    padding: 8px 12px;
    border-radius: 8px;
    background: light-dark(#fdecea, #44201f);
    color: light-dark(#96201a, #ffc4bd);
    overflow-wrap: anywhere;
  }
  .warning {
    margin: 0;
    padding: 8px 12px;
    border-radius: 8px;
    background: light-dark(#fdf3d7, #3d3212);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    margin: 0;
    overflow: hidden;
    clip-path: inset(50%);
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;

export const card = css`
  ${theme}
  :host {
    width: 100%;
    max-width: var(--natural-width);
  }
  /* Rules ask the element's own width, so its content gives it none. It gets one here that can shrink. */
  .frame {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .frame > div {
    container-type: inline-size;
    contain-intrinsic-inline-size: var(--natural-width);
  }
  .card {
    position: relative;
    display: flex;
    flex-direction: column;
    isolation: isolate;
    gap: 12px;
    padding: clamp(10px, 3.5cqi, 16px);
    border: 1px solid var(--rule);
    border-radius: var(--radius);
    background: var(--paper);
    outline: none;
  }
  .card > .problem {
    position: sticky;
    bottom: 8px;
    z-index: 1;
  }
  .board {
    position: relative;
    -webkit-user-select: none;
    user-select: none;
  }
  .board[role="img"] {
    cursor: auto !important;
  }
  @media (pointer: coarse) {
    .card:not(:focus-within) .board[tabindex]::after {
      position: absolute;
      right: 6px;
      bottom: 6px;
      padding: 1px 8px;
      border-radius: 99px;
      background: var(--ink);
      color: var(--paper);
      font-size: 12px;
      opacity: 0.8;
      content: "Tap to play";
    }
    .card:focus-within .board[tabindex] {
      outline: 2px solid var(--accent);
      outline-offset: 2px;
    }
  }
  :host([data-dropping]) .card {
    outline: 2px dashed var(--accent);
    outline-offset: -6px;
  }
`;

export const controls = css`
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .note {
    margin: 0;
    color: var(--faint);
    font-size: 13px;
  }
  button,
  select,
  textarea,
  input[type="text"] {
    min-width: 0;
    max-width: 100%;
    min-height: 36px;
    padding: 0 10px;
    border: 1px solid var(--rule);
    border-radius: calc(var(--radius) * 0.6);
    background: var(--paper);
    color: inherit;
    font: inherit;
  }
  select {
    text-overflow: ellipsis;
  }
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    padding: 0 12px;
    font-weight: 500;
    cursor: pointer;
    touch-action: manipulation;
    transition: background 0.12s;
  }
  button:hover {
    background: var(--well);
  }
  button.brief {
    aspect-ratio: 1;
    width: 36px;
    padding: 0;
  }
  button.primary {
    border-color: transparent;
    background: var(--accent);
    color: var(--paper);
  }
  button.primary:hover {
    background: color-mix(in srgb, var(--accent) 85%, var(--ink));
  }
  button[aria-disabled] {
    opacity: 0.4;
    cursor: default;
  }
  .icon {
    flex: none;
    width: 18px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.7;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .icon-play {
    fill: currentColor;
  }
  .icon-pause {
    stroke-width: 2.4;
  }
  .slider {
    display: flex;
    flex: 1 1 120px;
    align-items: center;
    gap: 6px;
    color: var(--faint);
    font-size: 13px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .slider span {
    min-width: 2.6em;
  }
  input {
    accent-color: var(--accent);
  }
  .slider input {
    flex: 1;
    width: 0;
    height: 36px;
    margin: 0;
  }
  input.timeline {
    flex: none;
    width: 100%;
    height: 24px;
    margin: -4px 0;
  }
  .figures {
    display: flex;
    flex: 1;
    gap: 4px 20px;
    margin: 0;
    white-space: nowrap;
  }
  dt {
    color: var(--faint);
    font-size: 12px;
  }
  dd {
    margin: 0;
    font-size: 20px;
    font-weight: 650;
    font-variant-numeric: tabular-nums;
    line-height: 1.1;
  }
  @media (pointer: coarse) {
    button,
    select,
    input[type="text"] {
      min-height: 42px;
      font-size: 16px;
    }
    button.brief {
      width: 42px;
    }
  }
`;

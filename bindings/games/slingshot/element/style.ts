import { css } from "lit";

export const slingshotStyle = css`
  :host {
    --guide: var(--playout-guide, light-dark(#17457e, #fff));
    --natural-width: 900px;
  }
  .stage {
    position: relative;
  }
  .board {
    overflow: hidden;
    border-radius: calc(var(--radius) * 0.7);
    cursor: crosshair;
  }
  .waiting {
    display: grid;
    place-content: center;
    aspect-ratio: 1 / 0.45;
    border-radius: calc(var(--radius) * 0.7);
    background: var(--well);
  }
  .scene {
    display: block;
    stroke-linecap: round;
  }
  .scenery > :first-child {
    fill: var(--playout-sky, light-dark(#d5e9f8, #35496b));
  }
  .scenery > :nth-child(2) {
    fill: light-dark(#4f9a6a, #0c1a28);
    opacity: 0.22;
  }
  .cloud {
    fill: light-dark(#fffb, #ffffff14);
  }
  .band,
  .try,
  .best,
  .guide,
  .curve {
    fill: none;
    stroke-linejoin: round;
  }
  .band {
    stroke: #43250f;
    stroke-width: 0.07;
  }
  .trail {
    stroke: light-dark(#17457e40, #fff5);
    stroke-width: 0.07;
  }
  .guide {
    stroke: var(--guide);
    stroke-width: 0.05;
  }
  .flight {
    stroke-width: 0.1;
  }
  .bounce,
  .second {
    stroke-width: 0.06;
    opacity: 0.45;
  }
  .tap {
    fill: var(--guide);
    stroke: none;
    font-size: 0.36px;
    font-weight: 700;
    text-anchor: middle;
  }
  .struck {
    filter: brightness(1.18) saturate(1.5) drop-shadow(0 0 0.06px var(--guide));
  }
  .try {
    stroke: light-dark(#17457e70, #fff8);
    stroke-width: 0.03;
  }
  .best {
    stroke: #f28c28;
    stroke-width: 0.08;
  }
  .above {
    fill: var(--guide);
  }
  .puff,
  .blast {
    fill: #fff;
    opacity: 0;
    transform-box: fill-box;
    transform-origin: center;
    animation: burst 0.45s ease-out;
  }
  .blast {
    fill: #f9a03c;
  }
  @keyframes burst {
    from {
      opacity: 0.9;
      scale: 0.3;
    }
  }
  .figures {
    align-items: end;
  }
  .curve {
    height: 36px;
    stroke: #e0782f;
    stroke-width: 2;
  }
  .ending {
    position: absolute;
    top: 8%;
    left: 50%;
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 6px 6px 6px 16px;
    border-radius: var(--radius);
    background: var(--paper);
    box-shadow: 0 3px 16px #0004;
    white-space: nowrap;
    translate: -50%;
  }
  .stars {
    width: 78px;
    fill: var(--rule);
    stroke-linejoin: round;
  }
  .stars .earned {
    fill: #f5b91e;
  }
  .advice {
    flex: 1 1 200px;
    min-height: 1.4em;
    font-variant-numeric: tabular-nums;
  }
  select {
    max-width: 13em;
  }
  @container (width > 520px) {
    .slider {
      max-width: 220px;
      margin-left: auto;
    }
  }
  @container (width <= 520px) {
    .figures {
      flex-basis: 100%;
      gap: 14px;
    }
    .advice {
      min-height: 2.8em;
    }
    .levels select {
      flex: 1;
      max-width: none;
    }
    .flight {
      stroke-width: 0.15;
    }
    .tap {
      font-size: 0.6px;
    }
  }
`;

// The controls that elements share, as templates. Their look is in styles.ts.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

/** Strokes in a box of 20 by 20. */
const ICONS = {
  play: "M6.5 4.5v11l9-5.5z",
  pause: "M7 4.5v11M13 4.5v11",
  step: "M5 5v10l7-5zM15 5v10",
  back: "M15 5v10l-7-5zM5 5v10",
  restart: "M4.5 11a5.6 5.6 0 1 0 1.5-4.8L4 8M4 4v4h4",
  hint: "M8 17h4M8 14c0-2-3-3-3-6.2a5 5 0 0 1 10 0c0 3.2-3 4.2-3 6.2z",
  shuffle: "M3 6h2.5l7 8H17M3 14h2.5l7-8H17M15 3.5L17.5 6 15 8.5M15 11.5l2.5 2.5-2.5 2.5",
  open: "M10 13V4M6.5 7.5L10 4l3.5 3.5M4 13v3h12v-3",
  save: "M10 4v9M6.5 9.5L10 13l3.5-3.5M4 13v3h12v-3",
  link: "M8 12l4-4M9 5.5l1-1a3.9 3.9 0 0 1 5.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 0 1 4.5 10l1-1",
  undo: "M8 4L4 8l4 4M4 8h8a4 4 0 0 1 0 8H9",
  close: "M5 5l10 10M15 5L5 15",
  arrow: "M4 10h12M11 5l5 5-5 5",
};

export type Icon = keyof typeof ICONS;

export function icon(name: Icon): TemplateResult {
  return html`<svg class="icon icon-${name}" viewBox="0 0 20 20" aria-hidden="true">
    <path d=${ICONS[name]} />
  </svg>`;
}

export interface ButtonOptions {
  icon?: Icon;
  /** Shows the icon alone. The label is still its name and its tooltip. */
  brief?: boolean;
  primary?: boolean;
  disabled?: boolean;
}

/** A disabled one keeps the focus, so that a keyboard does not lose its place when a game ends. */
export function button(
  label: string,
  action: () => unknown,
  { icon: name, brief, primary, disabled }: ButtonOptions = {},
): TemplateResult {
  return html`<button
    type="button"
    class="${primary ? "primary" : ""} ${brief ? "brief" : ""}"
    aria-label=${brief ? label : nothing}
    title=${brief ? label : nothing}
    aria-disabled=${disabled ? "true" : nothing}
    @click=${() => disabled || action()}
  >
    ${name ? icon(name) : nothing}${brief ? nothing : label}
  </button>`;
}

/** A value that is not among the choices, such as an agent with parameters, joins them. */
export function select(
  label: string,
  choices: readonly string[],
  value: string,
  choose: (value: string) => void,
  nameOf: (choice: string) => string = String,
): TemplateResult {
  return html`<select
    aria-label=${label}
    title=${label}
    @change=${(event: Event) => choose((event.target as HTMLSelectElement).value)}
  >
    ${[...new Set([...choices, value])].map(
      (choice) =>
        html`<option value=${choice} .selected=${live(choice === value)}>
          ${nameOf(choice)}
        </option>`,
    )}
  </select>`;
}

/** Slides over `speeds`, which rise. `describe` gives such as "8/s". */
export function speedSlider(
  speeds: readonly number[],
  speed: number,
  choose: (speed: number) => void,
  describe: (speed: number) => string = (value) => `${value.toLocaleString("en-US")}/s`,
): TemplateResult {
  const position = speeds.findLastIndex((each) => each <= speed);
  return html`<span class="slider">
    <input
      type="range"
      aria-label="Speed"
      aria-valuetext=${describe(speed)}
      max=${speeds.length - 1}
      .value=${live(String(Math.max(0, position)))}
      @input=${(event: Event) => choose(speeds[(event.target as HTMLInputElement).valueAsNumber])}
    />
    <span aria-hidden="true">${describe(speed)}</span>
  </span>`;
}

/** Slides from the start to step `steps`. */
export function timeline(
  step: number,
  steps: number,
  seek: (step: number) => void,
): TemplateResult {
  return html`<input
    type="range"
    class="timeline"
    aria-label="Timeline"
    max=${steps}
    .value=${live(String(step))}
    @input=${(event: Event) => seek((event.target as HTMLInputElement).valueAsNumber)}
  />`;
}

/** A figure under its name. Put these in a `<dl class="figures">`. */
export function figure(name: string, value: unknown): TemplateResult {
  return html`<div>
    <dt>${name}</dt>
    <dd>${value}</dd>
  </div>`;
}

// Draws a game's scene. Whatever the scene holds, it can run no script and load nothing.

import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { keyed } from "lit/directives/keyed.js";
import type { Color } from "../../rules/display/picture.js";
import type { Figure, Scene, ScenePart, Spot } from "../../rules/display/scene.js";
import { figure } from "../base/controls.js";

const SVG = "http://www.w3.org/2000/svg";
const COLOR = /^(#[\da-f]{3,8}|[a-z]+|(rgba?|hsla?|oklch)\([\w\s.,%/-]+\))$/i;
const TAG = /^(g|rect|circle|ellipse|line|polyline|polygon|path|text|tspan)$/;
const ATTRIBUTE =
  /^([cdr]?[xy]|[xy][12]|[rd]|width|height|points|transform|opacity|text-anchor|dominant-baseline|font-(size|weight)|(fill|stroke)-[a-z]+)$/;
const MOST_TOLD_CHANGES = 6;
const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** How a scene can be played on. A picture that is only looked at has none of it. */
export interface Play {
  /** For each item that can be clicked, the name of its move if it has just one. */
  clickable: Map<number, string>;
  picked: number[];
  /** A hint's values, by item. */
  badges: Map<number, { text: string; isBest: boolean }>;
  click(id: number): void;
}

export interface Context {
  /** For screen readers, by seat. */
  names: string[];
  /** The scene a move earlier. What differs from it is marked. */
  before?: Scene;
  play?: Play;
}

function cssColor(color: Color | undefined): string {
  if (typeof color === "number") return `var(--seat-${color & 7})`;
  return COLOR.test(color ?? "") ? color! : "";
}

const styleOf = (colors: Record<string, Color | undefined>): string =>
  Object.entries(colors)
    .map(([name, color]) => cssColor(color) && `--${name}:${cssColor(color)};`)
    .join("");

/** For the element that holds the scene and the seats' names. */
export const seatColors = ({ colors = [] }: Partial<Scene> = {}): string =>
  styleOf(Object.fromEntries(colors.map((color, seat) => [`seat-${seat}`, String(color)])));

function badge(id: number, { play }: Context): unknown {
  const given = play?.badges.get(id);
  return given ? html`<b class="badge ${given.isBest ? "best" : ""}">${given.text}</b>` : nothing;
}

function face(spot: Spot, context: Context): TemplateResult {
  const { id, text, note, piece } = spot;
  return html`${piece === undefined ? nothing : keyed(piece, html`<i class="piece"></i>`)}
  ${text ? html`<span class="text" .style=${`--length:${[...text].length}`}>${text}</span>` : nothing}
  ${note ? html`<small>${note}</small>` : nothing}${badge(id, context)}`;
}

const classesOf = ({ id }: Spot, { play }: Context): Record<string, boolean> => ({
  live: play?.clickable.has(id) ?? false,
  picked: play?.picked.includes(id) ?? false,
});

function describe({ id, text, note, piece }: Spot, { names, play }: Context): string {
  const value = play?.badges.get(id);
  const owner = piece === undefined ? "" : (names[piece] ?? `piece ${piece}`);
  return [owner, text, note, value && `value ${value.text}`].filter(Boolean).join(", ");
}

const describeSquare = (spot: Spot, x: number, y: number, context: Context): string =>
  `Column ${x + 1}, row ${y + 1}: ${describe(spot, context) || "empty"}`;

function differs(spot: Spot, earlier: ScenePart | undefined, x: number, y: number): boolean {
  const old = earlier?.kind === "grid" ? earlier.rows[y]?.[x] : undefined;
  return old !== undefined && (old.piece !== spot.piece || old.text !== spot.text);
}

/** A grid is one stop for the Tab key, and arrow keys move within it. */
function steer(event: KeyboardEvent): void {
  const from = event.target as HTMLElement;
  const [dx, dy] = ARROWS[event.key] ?? [];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter" || event.key === " ") from.click();
  else if (dx === undefined) return;
  else {
    const row = from.parentElement!;
    const [x, y] = [from, row].map((each) => [...each.parentElement!.children].indexOf(each));
    (row.parentElement!.children[y + dy]?.children[x + dx] as HTMLElement | undefined)?.focus();
  }
  event.preventDefault();
}

function rove({ target, currentTarget }: FocusEvent): void {
  for (const cell of (currentTarget as Element).querySelectorAll<HTMLElement>("[tabindex='0']"))
    cell.tabIndex = -1;
  (target as HTMLElement).tabIndex = 0;
}

/** Lights every square that plays the same move as the one under the pointer, such as a column. */
function light({ target, currentTarget, type }: Event): void {
  const isOver = type === "pointerover" || type === "focusin";
  const move = isOver && (target as Element).closest<HTMLElement>(".live")?.dataset.move;
  for (const cell of (currentTarget as Element).querySelectorAll<HTMLElement>(".cell"))
    cell.toggleAttribute("data-lit", Boolean(move) && cell.dataset.move === move);
}

function grid(
  part: ScenePart & { kind: "grid" },
  earlier: ScenePart | undefined,
  context: Context,
): unknown {
  const { rows, look, label = "Board" } = part;
  const { play } = context;
  const columns = Math.max(1, ...rows.map((row) => row.length));
  const cell = (spot: Spot, x: number, y: number): TemplateResult => {
    const changed = differs(spot, earlier, x, y);
    const classes = { ...classesOf(spot, context), changed, dark: (x + y) % 2 === 1 };
    const state = play?.clickable.has(spot.id) ? ", playable" : "";
    return html`<div
      class="cell ${classMap(classes)}"
      role=${play ? "gridcell" : "cell"}
      tabindex=${play ? (x + y === 0 ? 0 : -1) : nothing}
      aria-label=${describeSquare(spot, x, y, context) + state}
      aria-selected=${play?.picked.includes(spot.id) || nothing}
      data-move=${play?.clickable.get(spot.id) || nothing}
      .style=${styleOf({ piece: spot.piece, color: spot.color, fill: spot.fill })}
      @click=${() => play?.click(spot.id)}
    >
      ${face(spot, context)}
    </div>`;
  };
  return html`<div
    class="grid ${look} ${play?.picked.length ? "picking" : ""}"
    role=${play ? "grid" : "table"}
    aria-label=${label}
    .style=${`--columns:${columns};--rows:${rows.length}`}
    @keydown=${steer}
    @focusin=${(event: FocusEvent) => (rove(event), light(event))}
    @focusout=${light}
    @pointerover=${light}
    @pointerleave=${light}
  >
    ${rows.map(
      (row, y) =>
        html`<div role="row" .style=${`--y:${y}`}>${row.map((spot, x) => cell(spot, x, y))}</div>`,
    )}
  </div>`;
}

function card(spot: Spot, context: Context): TemplateResult {
  const name = describe(spot, context);
  const classes = classMap({ ...classesOf(spot, context), back: !name && spot.fill === undefined });
  const style = styleOf({ piece: spot.piece, color: spot.color, fill: spot.fill });
  const content = face(spot, context);
  const click = (): void => context.play!.click(spot.id);
  return context.play?.clickable.has(spot.id)
    ? html`<button type="button" class="face ${classes}" .style=${style} @click=${click}>
        ${content}
      </button>`
    : html`<div
        class="face ${classes}"
        .style=${style}
        role="img"
        aria-label=${name || "face down"}
      >
        ${content}
      </div>`;
}

function moveButton(spot: Spot, context: Context): unknown {
  const { play } = context;
  if (!play) return nothing;
  const isLive = play.clickable.has(spot.id);
  return html`<button
    type="button"
    aria-disabled=${!isLive || nothing}
    @click=${() => isLive && play.click(spot.id)}
  >
    ${spot.text ?? play.clickable.get(spot.id)}${badge(spot.id, context)}
  </button>`;
}

function shape(
  { id, tag, text, label, attributes, children }: Figure,
  context: Context,
): Element[] {
  if (!TAG.test(tag)) return [];
  const { play } = context;
  const element = document.createElementNS(SVG, tag) as SVGElement;
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "fill" || name === "stroke") element.style[name] = cssColor(value);
    else if (ATTRIBUTE.test(name)) element.setAttribute(name, String(value));
  }
  element.append(text ?? "", ...children.flatMap((child) => shape(child, context)));
  const isLive = play?.clickable.has(id);
  if (isLive || label) {
    const title = element.appendChild(document.createElementNS(SVG, "title"));
    title.textContent = describe({ id, text: label ?? play!.clickable.get(id) }, context);
    element.role = isLive ? "button" : "img";
  }
  if (isLive) {
    element.classList.add("live", play!.badges.get(id)?.isBest ? "best" : "plain");
    element.tabIndex = 0;
    element.onclick = (event) => (event.stopPropagation(), play!.click(id));
    element.onkeydown = (event) => {
      if (event.key === "Enter" || event.key === " ") element.onclick!(event as never);
      return event.key !== " ";
    };
  }
  return [element];
}

function drawPart(part: ScenePart, index: number, context: Context): unknown {
  switch (part.kind) {
    case "text":
      return html`<p class="caption">${part.text}</p>`;
    case "plain":
      return html`<pre tabindex="0">${part.text}</pre>`;
    case "grid":
      return grid(part, context.before?.parts[index], context);
    case "figures":
      return html`<dl class="figures">
        ${part.figures.map(([name, value]) => figure(name, value))}
      </dl>`;
    case "buttons":
      return html`<div class="moves">${part.spots.map((spot) => moveButton(spot, context))}</div>`;
    case "cards":
      return html`<div class="cards" role="group" aria-label=${part.label ?? "Cards"}>
        ${part.label ? html`<p class="note" aria-hidden="true">${part.label}</p>` : nothing}
        ${part.spots.map((spot) => card(spot, context))}
      </div>`;
    case "shapes":
      return html`<svg
        class="shapes"
        viewBox="0 0 ${part.size.join(" ")}"
        role="group"
        aria-label=${part.label ?? "Board"}
      >
        ${part.shapes.flatMap((each) => shape(each, context))}
      </svg>`;
  }
}

/** For screen readers: the squares that a move has changed, if they are few. */
export function describeChanges({ parts }: Scene, { before, names }: Context): string {
  const changes = parts.flatMap((part, index) =>
    part.kind !== "grid"
      ? []
      : part.rows.flatMap((row, y) =>
          row.flatMap((spot, x) =>
            differs(spot, before?.parts[index], x, y)
              ? `${describeSquare(spot, x, y, { names })}.`
              : [],
          ),
        ),
  );
  return changes.length <= MOST_TOLD_CHANGES
    ? changes.join(" ")
    : `${changes.length} squares changed.`;
}

export const drawScene = ({ parts }: Scene, context: Context): unknown =>
  parts.map((part, index) => drawPart(part, index, context));

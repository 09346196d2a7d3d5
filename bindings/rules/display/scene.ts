// A game's picture after checking, with its moves as indices. It can be stored or sent to a page.

import { keyOf } from "../../core/data.js";
import { InputError, quote } from "../../core/errors.js";
import { isRecord } from "../../core/values.js";
import type { Color, Grid, Item, Shape } from "./picture.js";

/** Squares, cards, buttons and shapes together. */
const MOST_ITEMS = 20_000;
const LOOKS = ["squares", "checkered", "holes", "lines", "hexes"];
const KINDS = ["grid", "cards", "buttons", "figures", "shapes"] as const;

/** `id` is unique in its scene. A card with no other field is face down. */
export interface Spot {
  id: number;
  text?: string;
  note?: string;
  piece?: number;
  color?: Color;
  fill?: Color;
}

export interface Figure extends Pick<Spot, "id" | "text"> {
  tag: string;
  label?: string;
  attributes: Record<string, string | number>;
  children: Figure[];
}

export type ScenePart =
  | { kind: "text" | "plain"; text: string }
  | { kind: "grid"; rows: Spot[][]; look: string; label?: string }
  | { kind: "cards" | "buttons"; spots: Spot[]; label?: string }
  | { kind: "figures"; figures: [name: string, value: string][] }
  | { kind: "shapes"; shapes: Figure[]; size: number[]; label?: string };

/** The clicks that play the legal move with this index. A move may have several paths, or none. */
export interface Path {
  move: number;
  ids: number[];
}

export interface Scene {
  parts: ScenePart[];
  paths: Path[];
  colors?: string[];
}

function refuse(value: unknown, wanted: string): never {
  throw new InputError(`render returned ${quote(value)} where it needs ${wanted}`);
}

const listOf = <Each>(value: readonly Each[], wanted: string): Each[] =>
  Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value) : refuse(value, wanted);
const textOf = (value: unknown): string | undefined => value?.toString();
const colorOf = (value: unknown): Color | undefined =>
  typeof value === "number" ? value : textOf(value);

class SceneBuilder implements Scene {
  readonly parts: ScenePart[] = [];
  readonly paths: Path[] = [];
  colors?: string[];
  readonly #indices: Map<string, number>;
  #count = 0;

  constructor(private readonly legal: readonly unknown[]) {
    this.#indices = new Map(legal.map((move, index) => [keyOf(move), index]));
  }

  #idFor(move: unknown): number {
    const id = this.#count++;
    if (id === MOST_ITEMS) throw new InputError(`render returned over ${MOST_ITEMS} items`);
    const index = move === undefined ? undefined : this.#indices.get(keyOf(move));
    if (index !== undefined) this.paths.push({ move: index, ids: [id] });
    return id;
  }

  #spots(cells: unknown, wanted: string): Spot[] {
    return listOf(cells as unknown[], wanted).map((cell) => {
      const item: Item = isRecord(cell) ? cell : { text: cell as string };
      const { piece } = item;
      return {
        id: this.#idFor(item.move),
        text: textOf(item.text),
        note: textOf(item.note),
        // Games often write an empty square as −1.
        piece: typeof piece === "number" && piece >= 0 ? piece : undefined,
        color: colorOf(item.color),
        fill: colorOf(item.fill),
      };
    });
  }

  #grid({ grid, look = "squares", path, colors, label }: Grid<unknown>): ScenePart {
    if (!LOOKS.includes(look)) refuse(look, `a look: ${LOOKS.join(", ")}`);
    const rows = listOf(grid, "a list of rows").map((row) => this.#spots(row, "a row of squares"));
    for (const [index, move] of path ? this.legal.entries() : []) {
      const ids = path!(move)?.map(
        (at) => rows[at?.[1]]?.[at[0]]?.id ?? refuse(at, "a square of the grid, as [column, row]"),
      );
      if (ids?.length) this.paths.push({ move: index, ids });
    }
    if (colors) this.colors = listOf(colors, "a list of colours").map(String);
    return { kind: "grid", rows, look, label: textOf(label) };
  }

  #figures(shapes: unknown): Figure[] {
    return listOf(shapes as Shape[], "a list of shapes").map((shape) => {
      if (typeof shape?.tag !== "string") refuse(shape, 'a shape, such as { tag: "circle", r: 5 }');
      const { tag, text, label, move, children = [], ...rest } = shape;
      const given = Object.entries(rest).filter(([, value]) => value !== undefined);
      return {
        id: this.#idFor(move),
        tag,
        text: textOf(text),
        label: textOf(label),
        attributes: Object.fromEntries(given.map(([name, value]) => [name, colorOf(value) ?? ""])),
        children: this.#figures(children),
      };
    });
  }

  #part(part: unknown): ScenePart {
    if (typeof part === "string") return { kind: "text", text: part };
    const kind = isRecord(part) && KINDS.find((each) => each in part);
    if (!kind) refuse(part, `text, or an object with one of ${KINDS.join(", ")}`);
    const [content, label] = [part[kind], textOf(part.label)];
    if (kind === "grid") return this.#grid(part as unknown as Grid<unknown>);
    if (kind === "figures") {
      if (!isRecord(content)) refuse(content, "an object of figures by name");
      return { kind, figures: Object.entries(content).map(([name, value]) => [name, `${value}`]) };
    }
    if (kind !== "shapes") return { kind, spots: this.#spots(content, `a list of ${kind}`), label };
    const size = listOf(part.size as number[], "size: [width, height]").map(Number);
    return { kind, shapes: this.#figures(content), size, label };
  }

  add(picture: unknown): this {
    for (const part of [picture].flat()) if (part) this.parts.push(this.#part(part));
    return this;
  }
}

export function sceneOf(picture: unknown, legal: readonly unknown[]): Scene {
  const { parts, paths, colors } = new SceneBuilder(legal).add(picture);
  return { parts, paths, colors };
}

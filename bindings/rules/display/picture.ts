// What a game's `render` returns. It is plain data, so text in it can only be shown as text.
// These types are public.

/** A seat's number, for that seat's colour, or a CSS colour. */
export type Color = number | string;

/** A square of a grid, a card or a button. */
export interface Item {
  text?: string | number;
  /** Smaller text, under `text`. */
  note?: string | number;
  /** The seat whose disc stands here. */
  piece?: number | null;
  color?: Color;
  fill?: Color;
  /** A click plays this move, while it is legal. */
  move?: unknown;
}

/** Text stands for `{ text }`. Null is an empty square, or a card that is face down. */
export type Cell = Item | string | number | null | undefined;

export interface Grid<Move> {
  /** Rows, from the top. */
  grid: readonly (readonly Cell[])[];
  look?: "squares" | "checkered" | "holes" | "lines" | "hexes";
  /** For a move of several clicks: its squares in order, each as `[column, row]`. */
  path?(move: Move): readonly (readonly number[])[] | undefined;
  /** The seats' colours, in place of the usual ones. */
  colors?: readonly string[];
  label?: string;
}

/** An SVG element. Its other fields are attributes, such as `cx` and `fill`. */
export interface Shape {
  tag: string;
  text?: string | number;
  /** Its name, for screen readers. */
  label?: string;
  move?: unknown;
  children?: readonly Shape[];
  [attribute: string]: unknown;
}

export type Part<Move> =
  | string
  | Grid<Move>
  | { cards: readonly Cell[]; label?: string }
  | { buttons: readonly Item[] }
  | { figures: Record<string, string | number> }
  | { shapes: readonly Shape[]; size: readonly number[]; label?: string };

/** Parts stand one below the other. `false`, `null` and `undefined` are left out. */
export type Picture<Move> = Part<Move> | readonly (Part<Move> | false | null | undefined)[];

export interface RenderContext<State, Move> {
  /** The seat that is looking. */
  seat: number;
  /** That seat's moves. It has none unless it is to move. */
  legal: readonly Move[];
  /** The whole state, and what `show` makes of it. A game with `view` gets them only at its end, or in a replay. */
  state?: State;
  text?: string;
}

// Painting walls and moving the ends, by pointer and by keyboard.

import { type Place, placeOf, xOf, yOf } from "../kernel/engine.js";
import { formatPlace, pointOf, type Query } from "../search/attempt.js";
import { followDrag } from "../../../web/base/gestures.js";

const ENDS = ["start", "goal"] as const;
type End = (typeof ENDS)[number];

const ARROWS: Partial<Record<string, [dx: number, dy: number]>> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
const END_KEYS: Partial<Record<string, End>> = { s: "start", g: "goal" };

/** How near to an end a press must be to take hold of it, where cells are smaller than that. */
const GRIP_PIXELS = { mouse: 9, finger: 18 };

export interface Host {
  query(): Query;
  repaint(place: Place): void;
  beginEdit(): void;
  onUndo(action: () => void): void;
  /** Reports an edit, with a description if it came from the keyboard. */
  changed(news?: string): void;
  say(text: string): void;
}

const clamp = (value: number, size: number): number => Math.max(0, Math.min(size - 1, value));

export class Editor {
  #cursor: Place | undefined;
  /** Whether the last stroke drew or erased walls. Shift with an arrow does the same. */
  #buildsWalls = true;

  constructor(private readonly host: Host) {}

  /** The cell that keys act on. */
  get cursor(): Place {
    const { terrain, start } = this.host.query();
    const cursor = this.#cursor;
    return cursor !== undefined && terrain.contains(...pointOf(cursor)) ? cursor : start;
  }

  #isFree(place: Place): boolean {
    return this.host.query().terrain.isFree(...pointOf(place));
  }

  #within(x: number, y: number): Place {
    const { width, height } = this.host.query().terrain;
    return placeOf(clamp(Math.floor(x), width), clamp(Math.floor(y), height));
  }

  /** Each of these returns whether anything changed. */
  #paint(place: Place): boolean {
    const { terrain, start, goal } = this.host.query();
    if (place === start || place === goal || this.#isFree(place) !== this.#buildsWalls)
      return false;
    const wasFree = this.#buildsWalls;
    const set = (free: boolean): void => {
      terrain.setFree(...pointOf(place), free);
      this.host.repaint(place);
    };
    set(!wasFree);
    this.host.onUndo(() => set(wasFree));
    return true;
  }

  /** A quick stroke skips cells. Filling them in by straight steps leaves no gap to slip through. */
  #paintLine(from: Place, to: Place): boolean {
    const [across, down] = [xOf(to) - xOf(from), yOf(to) - yOf(from)];
    const steps = Math.abs(across) + Math.abs(down);
    const painted = Array.from({ length: steps + 1 }, (_, i) => {
      const sideways = Math.round((i * Math.abs(across)) / (steps || 1));
      const x = xOf(from) + sideways * Math.sign(across);
      return this.#paint(placeOf(x, yOf(from) + (i - sideways) * Math.sign(down)));
    });
    return painted.includes(true);
  }

  #move(end: End, place: Place): boolean {
    const query = this.host.query();
    if (place === query[end] || !this.#isFree(place)) return false;
    const before = query[end];
    query[end] = place;
    this.host.onUndo(() => (query[end] = before));
    return true;
  }

  press(down: PointerEvent): void {
    if (!down.isPrimary) return;
    this.host.beginEdit();
    const board = down.currentTarget as HTMLElement;
    const query = this.host.query();
    const cellsPerPixel = query.terrain.width / board.getBoundingClientRect().width;
    const spotOf = ({ clientX, clientY }: PointerEvent): [number, number] => {
      const { x, y } = board.getBoundingClientRect();
      return [(clientX - x) * cellsPerPixel, (clientY - y) * cellsPerPixel];
    };
    const [x, y] = spotOf(down);
    const gap = (end: End): number =>
      Math.hypot(xOf(query[end]) + 0.5 - x, yOf(query[end]) + 0.5 - y);
    const grip = GRIP_PIXELS[down.pointerType === "touch" ? "finger" : "mouse"] * cellsPerPixel;
    const [nearest] = ENDS.toSorted((a, b) => gap(a) - gap(b));
    const held = gap(nearest) <= Math.max(Math.SQRT1_2, grip) ? nearest : undefined;

    let last = this.#within(x, y);
    if (!held) this.#buildsWalls = this.#isFree(last);
    const follow = (event: PointerEvent): void => {
      const place = (this.#cursor = this.#within(...spotOf(event)));
      if (held ? this.#move(held, place) : this.#paintLine(last, place)) this.host.changed();
      last = place;
    };
    followDrag(down, follow);
    if (!held) follow(down);
  }

  #describeCursor(): string {
    const { cursor } = this;
    const end = ENDS.find((each) => this.host.query()[each] === cursor);
    return `${formatPlace(cursor)}: ${end ?? (this.#isFree(cursor) ? "free" : "wall")}.`;
  }

  key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, end] = [ARROWS[event.key], END_KEYS[event.key.toLowerCase()]];
    const { cursor } = this;
    let changed: boolean;
    this.host.beginEdit();
    if (arrow) {
      this.#cursor = this.#within(xOf(cursor) + arrow[0], yOf(cursor) + arrow[1]);
      changed = event.shiftKey && this.#paint(this.#cursor);
    } else if (end) {
      changed = this.#move(end, cursor);
    } else if (event.key === " " || event.key === "Enter") {
      this.#buildsWalls = this.#isFree(cursor);
      changed = this.#paint(cursor);
    } else return;
    event.preventDefault();
    if (changed) this.host.changed(this.#describeCursor());
    else this.host.say(this.#describeCursor());
  }
}

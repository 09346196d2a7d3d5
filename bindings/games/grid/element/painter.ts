// The walls and the expanded cells, a pixel to a cell. Only what changes is drawn again.
// The ground is left clear and the rest is translucent, so that both suit a light or a dark page.

import type { Terrain } from "../kernel/terrain.js";
import { type Place, xOf, yOf } from "../kernel/engine.js";

const pixel = (red: number, green: number, blue: number, alpha: number): number =>
  new Uint32Array(Uint8Array.of(red, green, blue, alpha).buffer)[0];

const WALL = pixel(86, 97, 114, 255);
/** From the first cell expanded to the last: blue, turning green. */
const SHADES = Array.from({ length: 64 }, (_, i) => pixel(56 - i / 2, 132 + i, 250 - 1.4 * i, 135));

export class Painter {
  readonly canvas = document.createElement("canvas");
  #terrain: Terrain | undefined;
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array();
  #visited: Int32Array = new Int32Array();
  #shown = 0;
  /** The first and the last row with a change. */
  #top = Infinity;
  #bottom = -1;

  #set(x: number, y: number, colour: number): void {
    this.#pixels[y * this.#image.width + x] = this.#terrain!.isFree(x, y) ? colour : WALL;
    this.#top = Math.min(this.#top, y);
    this.#bottom = Math.max(this.#bottom, y);
  }

  #begin(terrain: Terrain): void {
    const { width, height } = (this.#terrain = terrain);
    Object.assign(this.canvas, { width, height });
    this.#image = new ImageData(width, height);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
    this.#shown = 0;
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.#set(x, y, 0);
  }

  #showFirst(count: number): void {
    const visited = this.#visited;
    for (let i = count; i < this.#shown; i++) this.#set(xOf(visited[i]), yOf(visited[i]), 0);
    for (let i = this.#shown; i < count; i++) {
      const shade = SHADES[Math.floor((i * SHADES.length) / visited.length)];
      this.#set(xOf(visited[i]), yOf(visited[i]), shade);
    }
    this.#shown = count;
  }

  /** For a cell that has become a wall, or ceased to be one. */
  refresh(place: Place): void {
    this.#set(xOf(place), yOf(place), 0);
  }

  draw(terrain: Terrain, visited: Int32Array, count: number): void {
    if (terrain !== this.#terrain) this.#begin(terrain);
    if (visited !== this.#visited) this.#showFirst(0);
    this.#visited = visited;
    this.#showFirst(count);
    if (this.#bottom < 0) return;
    const changed = [0, this.#top, terrain.width, this.#bottom - this.#top + 1] as const;
    this.canvas.getContext("2d")!.putImageData(this.#image, 0, 0, ...changed);
    [this.#top, this.#bottom] = [Infinity, -1];
  }
}

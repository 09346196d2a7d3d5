// A plot that one structure is built on, with x from its middle and y from its floor.

import type { Random } from "../../../core/random.js";
import { rounded } from "../rules/aim.js";
import { boundsOf, kindOf } from "../rules/catalogue.js";
import type { BlockType, Material, Piece, PigType, Platform } from "../types.js";

/** What to draw from. A repeated entry is drawn more often. */
export interface Stock {
  materials: Material[];
  pigs: PigType[];
  storeys: number;
}

export class Sampler {
  constructor(private readonly random: Random) {}

  between(least: number, most: number): number {
    return least + (most - least) * this.random();
  }

  whole(least: number, most: number): number {
    return Math.floor(this.between(least, most + 1));
  }

  chance(share: number): boolean {
    return this.random() < share;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.whole(0, items.length - 1)];
  }
}

export class Site {
  readonly pieces: Piece[] = [];
  readonly platforms: Platform[] = [];
  left = 0;
  right = 0;
  top = 0;

  constructor(
    readonly sampler: Sampler,
    readonly stock: Stock,
  ) {}

  #takeIn(left: number, right: number, top: number): void {
    this.left = Math.min(this.left, left);
    this.right = Math.max(this.right, right);
    this.top = Math.max(this.top, top);
  }

  /** Stands a piece on a floor, and returns the height of its top. */
  put(thing: Pick<Piece, "type" | "material">, x: number, floor: number, rotation = 0): number {
    const { outline } = kindOf(thing, "classic");
    const { left, right, bottom, top } = boundsOf(outline, { x, y: 0, rotation });
    this.pieces.push({ ...thing, x, y: floor - bottom, rotation });
    this.#takeIn(left, right, floor - bottom + top);
    return floor - bottom + top;
  }

  material(): Material {
    return this.sampler.pick(this.stock.materials);
  }

  block(type: BlockType, x: number, floor: number, rotation = 0): number {
    return this.put({ type, material: this.material() }, x, floor, rotation);
  }

  pig(x: number, floor: number, type: PigType = this.sampler.pick(this.stock.pigs)): number {
    return this.put({ type }, x, floor);
  }

  /** A platform, by its centre and size. */
  slab(x: number, y: number, width: number, height: number, rotation = 0): void {
    this.platforms.push({ x, y, rotation, scaleX: width / 0.64, scaleY: height / 0.64 });
    this.#takeIn(x - width / 2, x + width / 2, y + height / 2);
  }

  /** Everything on the site, moved to where it is in the level. */
  at(x: number, y: number): { pieces: Piece[]; platforms: Platform[] } {
    const moved = <Thing extends Piece | Platform>(thing: Thing): Thing => ({
      ...thing,
      x: rounded(thing.x + x, 3),
      y: rounded(thing.y + y, 3),
      rotation: rounded(thing.rotation, 1),
    });
    const platforms = this.platforms.map((platform) => ({
      ...moved(platform),
      scaleX: rounded(platform.scaleX, 3),
      scaleY: rounded(platform.scaleY, 3),
    }));
    return { pieces: this.pieces.map(moved), platforms };
  }
}

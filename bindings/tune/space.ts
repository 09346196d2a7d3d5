// Parameters' values as coordinates for the optimiser, on which each range runs from 0 to 1.

import { exp, log as ln } from "../stats/inference/portable-math.js";
import type { Settings } from "../core/values.js";
import type { Value } from "../core/types.js";

export interface NumberDomain {
  min: number;
  max: number;
  integer?: boolean;
  log?: boolean;
  /** For a rule beyond the bounds, such as a limit on decimals. */
  accepts?: (value: number) => boolean;
}

export type Domain = NumberDomain | { choices: Value[] };

/** By name, the values that each parameter may take. */
export type Domains = Record<string, Domain>;

/** One parameter's coordinates. */
interface Encoding {
  start: number[];
  /** `precision` is how far, in coordinates, the value may move to become a rounder one. */
  decode(coordinates: number[], precision: number): Value;
  /** For whole numbers and choices: how wide the value at this coordinate is. */
  cell?(coordinate: number): number;
}

/** Near a bound the scale slows to a stop and turns back, so a best value there is a smooth peak. */
const MARGIN = 0.05;
const MAX_DIGITS = 15;

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

/** The coordinate between the two turning points that stands for the same value. */
function mirrored(coordinate: number): number {
  if (coordinate < -MARGIN) return mirrored(-2 * MARGIN - coordinate);
  return coordinate > 1 + MARGIN ? mirrored(2 + 2 * MARGIN - coordinate) : coordinate;
}

/** From any coordinate to a share of the range. */
function fold(coordinate: number): number {
  const x = mirrored(coordinate);
  const eased = (distance: number): number => (distance * distance) / (4 * MARGIN);
  if (x < MARGIN) return eased(x + MARGIN);
  return x > 1 - MARGIN ? 1 - eased(1 + MARGIN - x) : x;
}

type Conversion = (from: number) => number;

function scaleOf({ min, max, log }: NumberDomain): { valueAt: Conversion; shareOf: Conversion } {
  const [to, from]: Conversion[] = log ? [ln, exp] : [Number, Number];
  const [low, width] = [to(min), to(max) - to(min)];
  return {
    valueAt: (share) => clamp(from(low + share * width), min, max),
    shareOf: (value) => (to(value) - low) / width,
  };
}

/** Where a value lies between its bounds, from 0 to 1. */
export const shareOfRange = (domain: NumberDomain, value: number): number =>
  scaleOf(domain).shareOf(value);

function real(domain: NumberDomain, start?: Value): Encoding {
  const { min, max, accepts = () => true } = domain;
  const { valueAt, shareOf } = scaleOf(domain);
  return {
    start: [typeof start === "number" ? shareOf(clamp(start, min, max)) : 0.5],
    decode([coordinate], precision) {
      const share = fold(coordinate);
      const exact = valueAt(share);
      let nearest = share < 0.5 ? min : max;
      for (let digits = 1; digits <= MAX_DIGITS; digits++) {
        if (Math.abs(shareOf(nearest) - share) <= precision) break;
        const rounded = Number(exact.toPrecision(digits));
        if (rounded >= min && rounded <= max && accepts(rounded)) nearest = rounded;
      }
      return nearest;
    },
  };
}

function whole({ min, max, log }: NumberDomain, start?: Value): Encoding {
  const { valueAt, shareOf } = scaleOf({ min: min - 0.5, max: max + 0.5, log });
  const decode = ([coordinate]: number[]): number =>
    clamp(Math.round(valueAt(coordinate)), min, max) + 0;
  return {
    start: [typeof start === "number" ? shareOf(clamp(start, min, max)) : 0.5],
    decode,
    cell: (coordinate) => shareOf(decode([coordinate]) + 0.5) - shareOf(decode([coordinate]) - 0.5),
  };
}

/** Choices have no order, so each has a coordinate and the highest wins. Two need only one. */
function choice(choices: Value[], start?: Value): Encoding {
  const leanings = choices.map((value) => (value === start ? 0.55 : 0.45));
  if (choices.length === 2) {
    return { start: [leanings[1]], decode: ([x]) => choices[x > 0.5 ? 1 : 0], cell: () => 0.5 };
  }
  return {
    start: leanings,
    decode: (coordinates) => choices[coordinates.indexOf(Math.max(...coordinates))],
    cell: () => 0.6,
  };
}

export class Space {
  readonly #parameters: { name: string; first: number; encoding: Encoding }[] = [];
  readonly start: number[] = [];
  /** For each coordinate. */
  readonly cells: Encoding["cell"][] = [];

  /** A parameter with no starting value starts in the middle. */
  constructor(domains: Domains, start: Settings) {
    for (const [name, domain] of Object.entries(domains)) {
      const encoding =
        "choices" in domain
          ? choice(domain.choices, start[name])
          : (domain.integer ? whole : real)(domain, start[name]);
      this.#parameters.push({ name, first: this.start.length, encoding });
      this.start.push(...encoding.start);
      this.cells.push(...encoding.start.map(() => encoding.cell));
    }
  }

  decode(point: number[], precisions: number[]): Settings {
    return Object.fromEntries(
      this.#parameters.map(({ name, first, encoding }) => [
        name,
        encoding.decode(point.slice(first, first + encoding.start.length), precisions[first]),
      ]),
    );
  }
}

// Maps of our own, from a random stream.

import { Terrain } from "../kernel/terrain.js";
import { engineFor, type Place, placeOf } from "../kernel/engine.js";
import { GAME_STREAM, type Random, randomStream } from "../../../core/random.js";
import type { Query } from "../search/attempt.js";
import { planOf } from "../search/plan.js";

/** Fills in `walls`, which has a 0 for each cell, row by row. */
type Builder = (walls: Uint8Array, width: number, height: number, random: Random) => void;

const below = (count: number, random: Random): number => Math.floor(count * random());

const scatter: Builder = (walls, _width, _height, random) => {
  for (let cell = 0; cell < walls.length; cell++) walls[cell] = Number(random() < 0.2);
};

/** Noise, smoothed by letting each cell follow the majority around it. */
const caves: Builder = (walls, width, height, random) => {
  for (let cell = 0; cell < walls.length; cell++) walls[cell] = Number(random() < 0.43);
  for (let round = 0; round < 4; round++) {
    const before = walls.slice();
    const column = (x: number, y: number): number => {
      if (x < 0 || x >= width) return 2;
      const cell = y * width + x;
      return before[cell] + (y > 0 ? before[cell - width] : 1) + (before[cell + width] ?? 1);
    };
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        walls[y * width + x] = Number(column(x - 1, y) + column(x, y) + column(x + 1, y) >= 5);
      }
    }
  }
};

/**
 * Splits the map with a wall, and then each half, down to chambers of `least` cells. Walls stand
 * on every `unit`th line and doors between those lines, so that no wall can close a door.
 */
function divided(unit: number, least: number, doors: number): Builder {
  return (walls, width, height, random) => {
    const divide = (low: number[], high: number[]): void => {
      const spans = [high[0] - low[0], high[1] - low[1]];
      const axis = spans[0] === spans[1] ? below(2, random) : Number(spans[1] > spans[0]);
      if (spans[axis] < 2 * least) return;
      const other = 1 - axis;
      const cut = low[axis] + least + below(spans[axis] - 2 * least + 1, random);
      const gaps = Array.from({ length: doors }, () => low[other] + below(spans[other], random));
      const end = Math.min(high[other] * unit, axis === 0 ? height : width);
      for (let along = low[other] * unit; along < end; along++) {
        if (gaps.includes(Math.floor(along / unit)) && along % unit < unit - 1) continue;
        const line = cut * unit - 1;
        walls[axis === 0 ? along * width + line : line * width + along] = 1;
      }
      divide(low, high.with(axis, cut));
      divide(low.with(axis, cut), high);
    };
    divide([0, 0], [Math.ceil(width / unit), Math.ceil(height / unit)]);
  };
}

const BUILDERS = { rooms: divided(3, 3, 2), caves, maze: divided(4, 1, 1), scatter };

export type Landscape = keyof typeof BUILDERS;
export const LANDSCAPES = Object.keys(BUILDERS) as Landscape[];

export function generate(kind: Landscape, width: number, height: number, random: Random): Terrain {
  const walls = new Uint8Array(width * height);
  BUILDERS[kind](walls, width, height, random);
  return new Terrain(width, height, walls);
}

/** On a map that is all wall, it clears one. */
function firstFreeCell(terrain: Terrain): Place {
  for (let y = 0; y < terrain.height; y++) {
    for (let x = 0; x < terrain.width; x++) if (terrain.isFree(x, y)) return placeOf(x, y);
  }
  terrain.setFree(0, 0, true);
  return placeOf(0, 0);
}

const TRIES = 100;
const WALKING = planOf({ neighbours: 4 }, false);

/** Two cells that are joined under every rule of movement. Failing that, one free cell twice. */
export function randomQuery(terrain: Terrain, random: Random): Query {
  const freeCell = (): Place | undefined => {
    const [x, y] = [below(terrain.width, random), below(terrain.height, random)];
    return terrain.isFree(x, y) ? placeOf(x, y) : undefined;
  };
  for (let i = 0; i < TRIES; i++) {
    const [start, goal] = [freeCell(), freeCell()];
    if (start === undefined || goal === undefined || start === goal) continue;
    const { found } = engineFor(terrain).search(terrain, start, goal, WALKING);
    if (found) return { terrain, start, goal };
  }
  const only = firstFreeCell(terrain);
  return { terrain, start: only, goal: only };
}

export function generatedQuery(
  landscape: Landscape | "mixed",
  [width, height]: number[],
  seed: number,
  episode: number,
): Query & { map: Landscape } {
  const map = landscape === "mixed" ? LANDSCAPES[episode % LANDSCAPES.length] : landscape;
  const random = randomStream(seed, episode, GAME_STREAM);
  return { ...randomQuery(generate(map, width, height, random), random), map };
}

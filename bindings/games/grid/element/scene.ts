// Turns the element's attributes into a map, two ends and a search plan.

import type { Terrain } from "../kernel/terrain.js";
import { type Place, placeOf, xOf, yOf } from "../kernel/engine.js";
import { findName, InputError, quote } from "../../../core/errors.js";
import { randomStream } from "../../../core/random.js";
import { check, wholeNumber } from "../../../core/settings.js";
import { formatPlace, type Query } from "../search/attempt.js";
import { checkPoint, parsePoint } from "../search/cells.js";
import { generatedQuery, LANDSCAPES, randomQuery } from "../rules/landscapes.js";
import { MAX_BUDGET, type Plan, planOf } from "../search/plan.js";
import { checkEpisode } from "../../../web/base/agents.js";
import { checkCells, terrainOf } from "./maps.js";
import type { Members } from "./types.js";

const CANDIDATES = 12;

const span = ({ start, goal }: Query): number =>
  Math.hypot(xOf(start) - xOf(goal), yOf(start) - yOf(goal));

function hasGround(terrain: Terrain): boolean {
  for (let y = 0; y < terrain.height; y++) {
    for (let x = 0; x < terrain.width; x++) if (terrain.isFree(x, y)) return true;
  }
  return false;
}

/** Picks ends that lie far apart, which make the most interesting search. */
function longQuery({ terrain }: Pick<Query, "terrain">): Query {
  if (!hasGround(terrain)) {
    return { terrain, start: placeOf(0, 0), goal: placeOf(terrain.width - 1, terrain.height - 1) };
  }
  const random = randomStream(0, 0, 0);
  const queries = Array.from({ length: CANDIDATES }, () => randomQuery(terrain, random));
  return queries.toSorted((a, b) => span(b) - span(a))[0];
}

function sidesOf(size: unknown): number[] {
  const sides = /^\s*(\d+)\s*(?:[x×]\s*(\d+)\s*)?$/i.exec(String(size));
  if (!sides) throw new InputError(`size must be such as 40x25 or 64, not ${quote(size)}`);
  const [width, height] = [Number(sides[1]), Number(sides[2] ?? sides[1])];
  checkCells(width, height);
  return [width, height];
}

export function sceneOf(element: Members, ownSeed: number): Query {
  const { map, landscape, size, seed, episode } = element;
  if (map) return longQuery({ terrain: terrainOf("map", map, element) });
  const run = checkEpisode(seed ?? ownSeed, episode);
  const query = generatedQuery(
    findName("landscape", landscape, [...LANDSCAPES, "mixed"]),
    sidesOf(size),
    run.seed,
    run.episode,
  );
  return seed === undefined ? longQuery(query) : query;
}

export function endOf({ terrain }: Query, name: string, text: string): Place {
  const place = checkPoint(terrain, name, parsePoint(name, String(text)));
  if (terrain.isFree(xOf(place), yOf(place))) return place;
  throw new InputError(`${name} ${formatPlace(place)} is a wall`);
}

const isBacktracking = (algorithm: unknown): boolean =>
  String(algorithm).trim().toLowerCase() === "backtracking";

export function planFor({ algorithm, neighbours, corners, budget }: Members): Plan {
  const limit = isBacktracking(algorithm)
    ? check("budget", wholeNumber(1, MAX_BUDGET), budget)
    : undefined;
  return planOf({ algorithm, neighbours, corners, budget: limit }, false);
}

export const SAVED_MAP = "grid.map";

/** The same search from a shell, on the saved map. */
export function commandFor({ start, goal }: Query, element: Members): string {
  const { algorithm, neighbours, corners, budget } = element;
  const flags = {
    from: formatPlace(start),
    to: formatPlace(goal),
    algorithm,
    ...(neighbours === 4 ? { neighbours } : corners !== "avoid" && { corners }),
    ...(isBacktracking(algorithm) && { budget }),
  };
  const words = Object.entries(flags).map(([name, value]) => `--${name} ${value}`);
  return `playout grid path ${SAVED_MAP} ${words.join(" ")}`;
}

// A query's answer, on a terrain and between places that have been checked.

import type { Terrain } from "../kernel/terrain.js";
import { engineFor, NO_BUDGET, type Place, placeOf, xOf, yOf } from "../kernel/engine.js";
import { BudgetError } from "./budget.js";
import { DIJKSTRA, type Plan } from "./plan.js";
import type { Route } from "../types.js";

/** How far around a blocked goal to look for free cells, before flooding the map is quicker. */
const RADIUS = 64;

const isFree = (terrain: Terrain, place: Place): boolean => terrain.isFree(xOf(place), yOf(place));

/** The free cells that are nearest to the goal, if they are within RADIUS. */
function freeCellsNearest(terrain: Terrain, goal: Place): Place[] {
  let nearest: Place[] = [];
  let least = RADIUS ** 2;
  for (let ring = 0; ring ** 2 <= least; ring++) {
    for (let dy = -ring; dy <= ring; dy++) {
      for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring) {
        const [x, y, distance] = [xOf(goal) + dx, yOf(goal) + dy, dx ** 2 + dy ** 2];
        if (distance > least || !terrain.contains(x, y) || !terrain.isFree(x, y)) continue;
        if (distance < least) nearest = [];
        least = distance;
        nearest.push(placeOf(x, y));
      }
    }
  }
  return nearest;
}

function shortestRoute(terrain: Terrain, start: Place, goal: Place, plan: Plan): Route | null {
  const engine = engineFor(terrain).search(terrain, start, goal, plan);
  const { found, length, expanded } = engine;
  const route = found
    ? { path: plan.turns ? engine.turns() : engine.cells(), length, expanded }
    : null;
  if (expanded <= plan.budget) return route;
  throw new BudgetError(plan.budget, route && { ...route, expanded: plan.budget });
}

/** To the reachable cell nearest to the goal in a straight line; of several, the cheapest. */
function nearestRoute(terrain: Terrain, start: Place, goal: Place, plan: Plan): Route {
  const engine = engineFor(terrain);
  let best: Route | undefined;
  let expanded = 0;
  const attempt = (place: Place): boolean => {
    const route = shortestRoute(terrain, start, place, plan);
    expanded += engine.expanded;
    if (route && !(best && best.length <= route.length)) best = route;
    return route !== null;
  };
  const candidates = freeCellsNearest(terrain, goal);
  if (candidates.length === 0 || !candidates.every(attempt)) {
    const flood = { algorithm: DIJKSTRA, movement: plan.movement, budget: NO_BUDGET };
    expanded += engine.search(terrain, start, goal, flood).expanded;
    attempt(engine.nearestReached(goal));
  }
  return { ...best!, expanded };
}

export function findRoute(terrain: Terrain, start: Place, goal: Place, plan: Plan): Route | null {
  if (!isFree(terrain, start)) return null;
  if (plan.nearest) return nearestRoute(terrain, start, goal, plan);
  return isFree(terrain, goal) ? shortestRoute(terrain, start, goal, plan) : null;
}

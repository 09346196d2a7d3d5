// Answers validated queries on one terrain, and caches its regions and hierarchies.

import { type Engine, engineFor, type Place, xOf, yOf } from "../kernel/engine.js";
import { Movement } from "../kernel/shared.js";
import type { Terrain } from "../kernel/terrain.js";
import type { Route } from "../types.js";
import { BudgetError } from "./budget.js";
import { Hierarchy } from "./hierarchy.js";
import type { Plan } from "./plan.js";
import { nearestFreeCells, Regions } from "./regions.js";
import { straighten } from "./sight.js";
import { widened } from "./sizes.js";

/** Finding the regions of this many cells takes about as long as expanding one node. */
const CELLS_PER_EXPANSION = 256;
/** The greatest distance between the goals of one search, which is the span of the kernel's open list. */
const MOST_SPREAD = 200;

export class Router {
  readonly terrain: Terrain;
  /** By the size of a unit. */
  readonly #routers: Router[] = [];
  /** By movement. */
  readonly #hierarchies: (Hierarchy | undefined)[] = [];
  /** Without squeezing between walls, and with it. */
  readonly #regions: Regions[] = [];
  /** Expansions that found no path, since regions were last found. */
  #wasted = 0;
  /** The expansions of the current query. */
  #expanded = 0;

  constructor(terrain: Terrain) {
    this.terrain = terrain;
  }

  /** The router for a larger unit, which it treats as one cell on a terrain with thicker walls. */
  forSize(size: number): Router {
    if (size === 1) return this;
    const half = Math.ceil(size / 2);
    return (this.#routers[size] ??= new Router(widened(this.forSize(half).terrain, size - half)));
  }

  prepare(movement: Movement): boolean {
    if (this.#hierarchies[movement]?.isCurrent) return true;
    this.#hierarchies[movement]?.stopListening();
    this.#hierarchies[movement] = Hierarchy.of(this.terrain, movement);
    return this.#hierarchies[movement] !== undefined;
  }

  find(start: Place, goal: Place, plan: Plan): Route | null {
    return this.forSize(plan.size).#find(start, goal, plan);
  }

  #find(start: Place, goal: Place, plan: Plan): Route | null {
    const { terrain } = this;
    if (!terrain.isFree(xOf(start), yOf(start))) return null;
    this.#expanded = 0;
    const kind = Number(plan.movement === Movement.Squeeze);
    const known = this.#regions[kind]?.isCurrent ? this.#regions[kind] : undefined;
    const isFree = terrain.isFree(xOf(goal), yOf(goal));
    let route = null;
    if (known ? isFree && known.joins(start, goal) : isFree)
      route = this.#search(start, goal, plan);
    else if (!known && plan.nearest)
      route = this.#toAny(start, nearestFreeCells(terrain, goal), plan);
    if (route) return route;

    if (!known) {
      this.#wasted += this.#expanded;
      if (!plan.nearest && this.#wasted * CELLS_PER_EXPANSION < terrain.size) return null;
      this.#wasted = 0;
      this.#regions[kind] = new Regions(terrain, kind === 1);
    }
    return plan.nearest ? this.#toAny(start, this.#regions[kind].nearest(start, goal), plan) : null;
  }

  /** To the goal that is cheapest to reach. */
  #toAny(start: Place, goals: Place[], plan: Plan): Route | null {
    const [first, ...rest] = goals;
    const isNear = (goal: Place): boolean =>
      Math.abs(xOf(goal) - xOf(first)) + Math.abs(yOf(goal) - yOf(first)) <= MOST_SPREAD;
    if (plan.automatic && rest.length > 0 && rest.every(isNear)) {
      return this.#search(first, start, plan, rest);
    }
    let best: Route | null = null;
    for (const goal of goals) {
      const route = this.#search(start, goal, plan);
      if (route && !(best && best.length <= route.length)) best = route;
    }
    return best && { ...best, expanded: this.#expanded };
  }

  /** With more starts, the route is from the goal to the best of them. */
  #search(start: Place, goal: Place, plan: Plan, moreStarts?: Place[]): Route | null {
    const { terrain } = this;
    const hierarchy = plan.automatic ? this.#hierarchies[plan.movement] : undefined;
    const engine =
      hierarchy?.search(start, goal, plan.budget, moreStarts) ??
      engineFor(terrain).search(terrain, start, goal, plan, moreStarts);
    const { expanded } = engine;
    this.#expanded += expanded;
    const route = engine.found ? this.#routeOf(engine, plan, moreStarts !== undefined) : null;
    if (expanded <= plan.budget) return route;
    throw new BudgetError(plan.budget, route && { ...route, expanded: plan.budget });
  }

  #routeOf(engine: Engine, { points, movement }: Plan, isReversed: boolean): Route {
    const path = points === "turns" ? engine.turns() : engine.cells();
    if (isReversed) path.reverse();
    const route = { path, length: engine.length, expanded: this.#expanded };
    return points === "straight" ? straighten(this.terrain, route, movement) : route;
  }
}

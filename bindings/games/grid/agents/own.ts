// A user's own pathfinder: what it is given, and the marking of its answer.

import type { Terrain } from "../kernel/terrain.js";
import type { UserCode } from "../../../agents/user-code.js";
import type { Random } from "../../../core/random.js";
import { isRecord } from "../../../core/values.js";
import { type Attempt, pointOf, type Query } from "../search/attempt.js";
import type { Point, Problem } from "../types.js";

export type Rules = Pick<Problem, "neighbours" | "corners">;

const MAX_POINTS = 20_000_000;
const WALLS_BESIDE = { avoid: 0, cut: 1, squeeze: 2 };
// prettier-ignore
const DIRECTIONS = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/** What forbids a step from a cell of the map, if anything does. */
function obstacle(
  terrain: Terrain,
  { neighbours, corners }: Rules,
  [x, y]: Readonly<Point>,
  dx: number,
  dy: number,
): string | undefined {
  if (!terrain.contains(x + dx, y + dy)) return "leaves the map";
  if (!terrain.isFree(x + dx, y + dy)) return "enters a wall";
  if (dx === 0 || dy === 0) return undefined;
  if (neighbours === 4) return "steps diagonally";
  const walls = Number(!terrain.isFree(x + dx, y)) + Number(!terrain.isFree(x, y + dy));
  return walls > WALLS_BESIDE[corners] ? "cuts a corner" : undefined;
}

const tables = new WeakMap<Terrain, Problem["rows"]>();

/** Frozen, since all the episodes on a map share them. */
export function rowsOf(terrain: Terrain): Problem["rows"] {
  const list = <Item>(length: number, item: (i: number) => Item): readonly Item[] =>
    Object.freeze(Array.from({ length }, (_, i) => item(i)));
  const rows =
    tables.get(terrain) ??
    list(terrain.height, (y) => list(terrain.width, (x) => Number(!terrain.isFree(x, y))));
  tables.set(terrain, rows);
  return rows;
}

export function problemOf(query: Query, rules: Rules, random: Random): Omit<Problem, "parameters"> {
  const { terrain } = query;
  return {
    width: terrain.width,
    height: terrain.height,
    get rows() {
      return rowsOf(terrain);
    },
    start: pointOf(query.start),
    goal: pointOf(query.goal),
    neighbours: rules.neighbours,
    corners: rules.corners,
    steps(from) {
      const steps: ReturnType<Problem["steps"]> = [];
      for (const [dx, dy] of DIRECTIONS) {
        if (obstacle(terrain, rules, from, dx, dy)) continue;
        steps.push({ cell: [from[0] + dx, from[1] + dy], cost: dx && dy ? Math.SQRT2 : 1 });
      }
      return steps;
    },
    random,
  };
}

type Walk = Pick<Attempt, "turns" | "length" | "illegal">;

/** Follows a path cell by cell, up to its first illegal step. */
function walk({ terrain, start, goal }: Query, rules: Rules, path: Point[]): Walk {
  const turns = path.slice(0, 1);
  const illegal = (text: string): Walk => ({ turns, length: NaN, illegal: text });
  if (path.length === 0) return { turns, length: NaN };
  let at = pointOf(start);
  if (`${path[0]}` !== `${at}`) return illegal(`starts on ${path[0]}, not on ${at}`);
  let [straight, diagonal] = [0, 0];
  let heading: number | undefined;
  for (const [x, y] of path) {
    const [dx, dy] = [Math.sign(x - at[0]), Math.sign(y - at[1])];
    if (dx && dy && Math.abs(x - at[0]) !== Math.abs(y - at[1])) {
      return illegal(
        `goes from ${at} to ${x},${y}, which is not along a row, a column or a diagonal`,
      );
    }
    while (at[0] !== x || at[1] !== y) {
      const [from, problem] = [at, obstacle(terrain, rules, at, dx, dy)];
      at = [from[0] + dx, from[1] + dy];
      if (heading === dx + 3 * dy) turns.pop();
      turns.push(at);
      if (problem) return illegal(`${problem}, from ${from} to ${at}`);
      heading = dx + 3 * dy;
      if (dx && dy) diagonal++;
      else straight++;
    }
  }
  if (`${at}` !== `${pointOf(goal)}`) return illegal(`ends on ${at}, not on ${pointOf(goal)}`);
  return { turns, length: straight + diagonal * Math.SQRT2 };
}

const isPoint = (point: unknown): point is Point =>
  Array.isArray(point) && point.length === 2 && [...point].every(Number.isSafeInteger);

/** A wrong path is a result, to be counted and drawn. An answer that is no path stops the run. */
export function markAnswer(module: UserCode, answer: unknown, query: Query, rules: Rules): Attempt {
  const { path: given, expanded } = isRecord(answer) ? answer : { path: answer, expanded: NaN };
  const path = given === null ? [] : given;
  if (!Array.isArray(path) || path.length > MAX_POINTS || !Array.from(path).every(isPoint)) {
    module.refuseResult(answer, "a list of cells [x, y], or null if there is no path");
  }
  return {
    ...walk(query, rules, path),
    expanded: Number.isFinite(expanded) ? (expanded as number) : NaN,
    outOfBudget: false,
  };
}

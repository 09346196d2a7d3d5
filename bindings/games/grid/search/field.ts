import { type Area, engineFor, type FieldArrays, type Place, xOf, yOf } from "../kernel/engine.js";
import type { Movement } from "../kernel/shared.js";
import type { Terrain } from "../kernel/terrain.js";
import type { FieldOptions, FlowField, Point } from "../types.js";
import { checkPoint, isList } from "./cells.js";
import { checkFlag, checkNames, MOVEMENT_OPTIONS, movementOf, refuse, sizeOf } from "./plan.js";
import type { Router } from "./router.js";

// The steps, clockwise from east.
const DX = [1, 1, 0, -1, -1, -1, 0, 1];
const DY = [0, 1, 1, 1, 0, -1, -1, -1];

/** The part of the terrain that is within this many steps of the places. */
function areaAround({ width, height }: Terrain, places: Place[], steps: number): Area {
  let [left, top, right, bottom] = [width - 1, height - 1, 0, 0];
  for (const place of places) {
    left = Math.min(left, Math.max(0, xOf(place) - steps));
    top = Math.min(top, Math.max(0, yOf(place) - steps));
    right = Math.max(right, Math.min(width, xOf(place) + steps + 1));
    bottom = Math.max(bottom, Math.min(height, yOf(place) + steps + 1));
  }
  return { left, top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
}

export class Field implements FlowField {
  readonly #terrain: Terrain;
  readonly #goals: Place[];
  readonly #rules: [movement: Movement, maxDistance: number, outward: boolean];
  /** The terrain's edits when the arrays were made. */
  #edits = -1;
  /** What the arrays cover. All else is out of reach. */
  #area!: Area;
  #arrays!: FieldArrays;

  constructor(router: Router, goals: unknown, options: FieldOptions) {
    checkNames(options, [...MOVEMENT_OPTIONS, "maxDistance", "outward"]);
    const { maxDistance = Infinity } = options;
    if (typeof maxDistance !== "number" || !(maxDistance >= 0)) {
      refuse("maxDistance", "a number from 0 up", maxDistance);
    }
    this.#rules = [movementOf(options), maxDistance, checkFlag("outward", options.outward)];
    if (!isList(goals)) refuse("the goals", "[x, y] or a list of those", goals);
    this.#goals = Array.from(typeof goals[0] === "number" ? [goals] : goals, (goal) =>
      checkPoint(router.terrain, "the goal", goal),
    );
    this.#terrain = router.forSize(sizeOf(options)).terrain;
    this.#update();
  }

  #update(): void {
    const terrain = this.#terrain;
    const edits = terrain.wallEdits + terrain.costEdits;
    if (edits === this.#edits) return;
    const goals = this.#goals.filter((goal) => terrain.isFree(xOf(goal), yOf(goal)));
    const steps = terrain.leastCost > 0 ? Math.ceil(this.#rules[1] / terrain.leastCost) : Infinity;
    this.#area = areaAround(terrain, goals, steps);
    this.#arrays = engineFor(terrain).flowField(terrain, goals, this.#area, ...this.#rules);
    this.#edits = edits;
  }

  /** A cell's index in the arrays, or −1 outside their area. */
  #indexOf(cell: Readonly<Point>): number {
    checkPoint(this.#terrain, "the cell", cell);
    this.#update();
    const { left, top, width, height } = this.#area;
    const [x, y] = [cell[0] - left, cell[1] - top];
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
  }

  next(cell: Readonly<Point>): Point | null {
    const index = this.#indexOf(cell);
    const direction = index < 0 ? -1 : this.#arrays.directions[index];
    return direction < 0 ? null : [cell[0] + DX[direction], cell[1] + DY[direction]];
  }

  distance(cell: Readonly<Point>): number {
    const index = this.#indexOf(cell);
    return index < 0 ? Infinity : this.#arrays.distances[index];
  }

  /** The arrays, grown to cover the whole grid. */
  #whole(): FieldArrays {
    this.#update();
    const { width, height } = this.#terrain;
    const [area, part] = [this.#area, this.#arrays];
    if (part.distances.length === width * height) return part;
    const distances = new Float64Array(width * height).fill(Infinity);
    const directions = new Int8Array(width * height).fill(-1);
    for (let y = 0; y < area.height; y++) {
      const [from, to] = [y * area.width, (area.top + y) * width + area.left];
      distances.set(part.distances.subarray(from, from + area.width), to);
      directions.set(part.directions.subarray(from, from + area.width), to);
    }
    this.#area = { left: 0, top: 0, width, height };
    return (this.#arrays = { distances, directions });
  }

  get distances(): Float64Array {
    return this.#whole().distances;
  }

  get directions(): Int8Array {
    return this.#whole().directions;
  }
}

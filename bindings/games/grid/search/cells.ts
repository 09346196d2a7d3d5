// Cells, costs and points as callers pass them.

import { Terrain } from "../kernel/terrain.js";
import { type Place, placeOf } from "../kernel/engine.js";
import { InputError, quote } from "../../../core/errors.js";
import { checkNames } from "./plan.js";
import type { GridOptions, Point } from "../types.js";

export const MAX_SIDE = 4096;
const MAX_COST = 1e15;

export function checkSize(width: number, height: number): void {
  if ([width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE))
    return;
  throw new InputError(`a grid is from 1×1 to ${MAX_SIDE}×${MAX_SIDE}, not ${width}×${height}`);
}

export function checkPoint(terrain: Terrain, name: string, point: unknown): Place {
  if (isList(point) && point.length === 2) {
    const x = point[0] as number;
    const y = point[1] as number;
    if (Number.isInteger(x) && Number.isInteger(y)) {
      if (terrain.contains(x, y)) return placeOf(x, y);
      const ranges = `x is 0 to ${terrain.width - 1}, and y is 0 to ${terrain.height - 1}`;
      throw new InputError(`${name} [${x}, ${y}] is off the grid: ${ranges}`);
    }
  }
  const shown = Array.isArray(point)
    ? `[${point.slice(0, 4).map(quote).join(", ")}]`
    : quote(point);
  throw new InputError(`${name} must be [x, y] in whole numbers, not ${shown}`);
}

/** Reads `3,4`, with or without brackets. */
export function parsePoint(name: string, text: string): Point {
  const numbers = /^\s*[[(]?\s*([+-]?\d+)(?:\s*[,;]\s*|\s+)([+-]?\d+)\s*[\])]?\s*$/.exec(text);
  if (numbers) return [Number(numbers[1]), Number(numbers[2])];
  throw new InputError(`${name} must be X,Y in whole numbers, not ${quote(text)}`);
}

export function checkCost(x: number, y: number, cost: unknown): number {
  // Adding zero turns −0 into 0.
  if (typeof cost === "number" && cost >= 0 && cost <= MAX_COST) return cost + 0;
  const advice = cost === Infinity ? " (block the cell instead)" : "";
  throw new InputError(
    `the cost at [${x}, ${y}] must be a number from 0 to 1e15, not ${quote(cost)}${advice}`,
  );
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

interface Rows {
  width: number;
  height: number;
  /** The list that holds a row, and where in it the row begins. */
  row(y: number): [ArrayLike<unknown>, number];
}

function flatRows(name: string, list: ArrayLike<unknown>, width: number | undefined): Rows {
  if (width === undefined) {
    throw new InputError(`the ${name} must be rows of numbers, or a flat list with its { width }`);
  }
  if (!Number.isInteger(width) || width < 1) {
    throw new InputError(`the width must be a whole number from 1, not ${quote(width)}`);
  }
  if (list.length % width !== 0) {
    throw new InputError(`${list.length} ${name} do not fill whole rows of ${width}`);
  }
  return { width, height: list.length / width, row: (y) => [list, y * width] };
}

function rowsOf(name: string, table: unknown, width: number | undefined): Rows {
  if (!isList(table) || table.length === 0) {
    const advice = typeof table === "string" ? " (Grid.parse reads a map's text)" : "";
    throw new InputError(`the ${name} must be a list of rows, not ${quote(table)}${advice}`);
  }
  if (!isList(table[0])) return flatRows(name, table, width);
  const wanted = width ?? table[0].length;
  const row = (y: number): [ArrayLike<unknown>, number] => {
    const cells = table[y];
    if (isList(cells) && cells.length === wanted) return [cells, 0];
    const found = isList(cells) ? `has ${cells.length}` : `is ${quote(cells)}`;
    throw new InputError(`each row must have ${wanted} ${name}, but row ${y} ${found}`);
  };
  return { width: wanted, height: table.length, row };
}

function blockedCells({ width, height, row }: Rows): Uint8Array {
  const blocked = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const [cells, first] = row(y);
    for (let x = 0; x < width; x++) {
      const cell = cells[first + x];
      if (typeof cell === "number" ? cell >= 0 : typeof cell === "boolean") {
        blocked[y * width + x] = cell ? 1 : 0;
        continue;
      }
      throw new InputError(
        `the cell at [${x}, ${y}] must be 0 (free) or above (blocked), not ${quote(cell)}`,
      );
    }
  }
  return blocked;
}

function applyCosts(terrain: Terrain, table: unknown): void {
  const { width, height, row } = rowsOf("costs", table, terrain.width);
  if (height !== terrain.height) {
    throw new InputError(`the grid has ${terrain.height} rows, but its costs have ${height}`);
  }
  let least = Infinity;
  for (let y = 0; y < height; y++) {
    const [costs, first] = row(y);
    for (let x = 0; x < width; x++) {
      const cost = checkCost(x, y, costs[first + x]);
      terrain.setCost(x, y, cost);
      if (terrain.isFree(x, y)) least = Math.min(least, cost);
    }
  }
  // Where every cell costs more than 1, the heuristic can be scaled up.
  if (terrain.hasCosts && least < Infinity) terrain.leastCost = least;
}

export function terrainFrom(cells: unknown, options: GridOptions): Terrain {
  checkNames(options, ["width", "costs"]);
  const rows = rowsOf("cells", cells, options.width);
  checkSize(rows.width, rows.height);
  const terrain = new Terrain(rows.width, rows.height, blockedCells(rows));
  if (options.costs !== undefined) applyCosts(terrain, options.costs);
  return terrain;
}

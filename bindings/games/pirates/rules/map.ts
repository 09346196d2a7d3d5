// The map's geometry and its rules. A cell is numbered 9 × row + column.

import type { PirateMap } from "../kernel/engine.js";

export type { PirateMap };
export type MapObject = keyof PirateMap;

export const SIDE = 9;
export const JACK = 0;
export const CELLS: readonly number[] = Array.from({ length: SIDE * SIDE }, (_, cell) => cell);

/** In the order of the input, after Jack. */
export const OBJECTS: readonly MapObject[] = ["davy", "kraken", "rock", "chest", "tortuga"];

export const NAMES: Record<MapObject | "jack", string> = {
  jack: "Jack",
  davy: "Davy Jones",
  kraken: "the Kraken",
  rock: "the Rock",
  chest: "the Chest",
  tortuga: "Tortuga",
};

export const rowOf = (cell: number): number => Math.floor(cell / SIDE);
export const columnOf = (cell: number): number => cell % SIDE;
export const formatCell = (cell: number): string => `[${rowOf(cell)},${columnOf(cell)}]`;

const rowsApart = (a: number, b: number): number => Math.abs(rowOf(a) - rowOf(b));
const columnsApart = (a: number, b: number): number => Math.abs(columnOf(a) - columnOf(b));

export const chebyshev = (a: number, b: number): number =>
  Math.max(rowsApart(a, b), columnsApart(a, b));
export const manhattan = (a: number, b: number): number => rowsApart(a, b) + columnsApart(a, b);
export const isDiagonal = (a: number, b: number): boolean =>
  rowsApart(a, b) === 1 && columnsApart(a, b) === 1;

export function formatMap(map: PirateMap): string {
  return [JACK, ...OBJECTS.map((object) => map[object])].map(formatCell).join(" ");
}

/** What makes a cell lethal, if anything does. */
export function dangerAt(map: PirateMap, cell: number, krakenDead = false): MapObject | undefined {
  if (chebyshev(map.davy, cell) <= 1) return "davy";
  if (!krakenDead && manhattan(map.kraken, cell) <= 1) return "kraken";
  return cell === map.rock ? "rock" : undefined;
}

export function shows(spyglass: number, from: number, cell: number): boolean {
  return spyglass === 1 ? chebyshev(from, cell) <= 1 : manhattan(from, cell) <= 2;
}

type Named = keyof typeof NAMES;

function sharing(object: Named, cell: number, other: Named, otherCell: number): string | undefined {
  if (cell !== otherCell) return undefined;
  return `${NAMES[object]} may not share a cell with ${NAMES[other]}, but both are on ${formatCell(cell)}`;
}

function endangered(map: PirateMap, object: Named, cell: number): string | undefined {
  const danger = dangerAt(map, cell);
  if (!danger) return undefined;
  const where = map[danger] === cell ? "the cell of" : "in the danger zone of";
  return (
    `${NAMES[object]} may not be on a lethal cell, but ${formatCell(cell)} is ` +
    `${where} ${NAMES[danger]} at ${formatCell(map[danger])}`
  );
}

/** The first rule that a map breaks, in words. */
export function brokenRule(map: PirateMap): string | undefined {
  const { davy, kraken, rock, chest, tortuga } = map;
  return (
    sharing("davy", davy, "jack", JACK) ??
    sharing("kraken", kraken, "jack", JACK) ??
    sharing("rock", rock, "jack", JACK) ??
    sharing("chest", chest, "jack", JACK) ??
    sharing("kraken", kraken, "davy", davy) ??
    sharing("rock", rock, "davy", davy) ??
    sharing("chest", chest, "tortuga", tortuga) ??
    endangered(map, "chest", chest) ??
    endangered(map, "tortuga", tortuga)
  );
}

/** Jack on the map as it really is. */
export class GameState {
  readonly path: number[] = [];
  rum = false;
  krakenDead = false;

  constructor(readonly map: PirateMap) {
    this.enter(JACK);
  }

  get cell(): number {
    return this.path.at(-1)!;
  }

  /** What has killed Jack, if he is on a lethal cell. */
  get killedBy(): MapObject | undefined {
    return dangerAt(this.map, this.cell, this.krakenDead);
  }

  enter(cell: number): void {
    this.path.push(cell);
    this.rum ||= cell === this.map.tortuga;
    this.krakenDead ||= this.rum && isDiagonal(cell, this.map.kraken);
  }
}

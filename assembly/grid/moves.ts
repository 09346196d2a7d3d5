// Which steps are allowed from a cell, and which of them are worth taking.
//
// Where all cells cost the same, most paths have twins of equal length. It is enough to follow
// those that take their *sweeps* first and their *rays* after, turning back to a sweep only where
// a wall forces it. With eight neighbours, sweeps are diagonal and rays are straight. With four,
// sweeps are vertical and rays are horizontal.

import { Movement } from "../../bindings/games/grid/kernel/shared";
import { Direction, Terrain } from "./terrain";

/** In place of the direction of arrival, to get every allowed step. */
export const ANY_DIRECTION: i32 = 8;

const TABLE_BYTES: i32 = 2 * 512 * (ANY_DIRECTION + 1);
const tables: usize = memory.data(4 * TABLE_BYTES, 16);
let tabulated: i32 = 0;
let table: usize = 0;

export let movement: Movement = Movement.Four;

export class Moves {
  /** A bit for each direction: rays in the low byte, and sweeps in the high one. */
  @inline static from(cell: i32, arrival: i32): i32 {
    return Moves.among(Terrain.around(cell), arrival);
  }

  /** The same as a call, where size counts for more than speed. */
  static lookUp(place: i32, arrival: i32): i32 {
    return Moves.from(Terrain.cell(place), arrival);
  }

  /** The same for a cell with these 3×3 cells around it. */
  @inline static among(around: i32, arrival: i32): i32 {
    return load<u16>(table + 2 * ((arrival << 9) + around));
  }

  @inline static first(moves: i32): i32 {
    return ctz(moves) & 7;
  }
}

function isFree(around: i32, direction: i32): bool {
  const step = Direction.of(direction & 7);
  return bool((around >> (4 + step.dx + 3 * step.dy)) & 1);
}

function isAllowed(around: i32, direction: i32): bool {
  if (!isFree(around, direction)) return false;
  if (direction % 2 == 0) return true;
  const freeSides = i32(isFree(around, direction - 1)) + i32(isFree(around, direction + 1));
  return freeSides >= Movement.Squeeze - movement;
}

function isSweep(direction: i32): bool {
  return movement == Movement.Four ? direction % 4 == 2 : direction % 2 == 1;
}

/** False if the cell before has a way to the same place that is shorter, or that sweeps sooner. */
function isNeeded(around: i32, arrival: i32, direction: i32): bool {
  const turn = ((direction - arrival + 4) & 7) - 4;
  if (arrival == ANY_DIRECTION || turn == 0) return true;
  const eighths = abs(turn);
  const side = turn / eighths;
  const wallBeside = !isFree(around, arrival + 2 * side);
  const wallBehind = !isFree(around, arrival + 3 * side);
  if (movement == Movement.Four) return eighths == 2 && (isSweep(arrival) || wallBehind);
  const cuts = movement != Movement.AvoidCorners;
  if (isSweep(arrival)) return eighths == 1 || (eighths == 2 && cuts && wallBehind);
  return cuts ? eighths == 1 && wallBeside : eighths <= 2 && wallBehind;
}

function tabulate(): void {
  for (let around = 0; around < 512; around++) {
    for (let direction = 0; direction < 8; direction++) {
      if (!isAllowed(around, direction)) continue;
      const bit = (isSweep(direction) ? 256 : 1) << direction;
      for (let arrival = 0; arrival <= ANY_DIRECTION; arrival++) {
        const slot = table + 2 * ((arrival << 9) + around);
        if (isNeeded(around, arrival, direction)) store<u16>(slot, load<u16>(slot) | bit);
      }
    }
  }
}

export function setMovement(chosen: Movement): void {
  movement = chosen;
  table = tables + chosen * TABLE_BYTES;
  if (!((tabulated >> chosen) & 1)) tabulate();
  tabulated |= 1 << chosen;
}

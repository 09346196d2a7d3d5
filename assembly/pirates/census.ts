// Every map with a given Davy, Kraken and Rock, solved together.
//
// Rum only helps by way of a cell k diagonal to the Kraken, so the moves to a chest c are the least
// of direct(c) and, for each k, direct(Tortuga) + alive(Tortuga, k) + dead(k, c). Nine floods give
// all those distances, for every Tortuga and every chest.
//
// A set of cells is 90 bits, ten to a row with the tenth unused: six rows in one word, three in
// the other. A table of distances has a byte at each of those positions.

const ROW: i32 = 10;
const LOW_BITS: i32 = 6 * ROW;
const TABLE: i32 = 96;
const ROW_MASK: u64 = (1 << ROW) - 1;
const ALL_LOW: u64 = 0x1ff * (((u64(1) << LOW_BITS) - 1) / ROW_MASK);
const ALL_HIGH: u64 = ALL_LOW >> (3 * ROW);

/** An outcome is a number of moves below LENGTHS, or a kind of loss. */
export const OUTCOMES: i32 = 256;
export const LENGTHS: i32 = 64;
export const BLOCKED: i32 = 255;
export const STARTS_IN_ZONE: i32 = 254;

/** Maps counted so far, by their moves or their kind of loss. */
export const counts: usize = memory.data(OUTCOMES * 4, 16);

/** The safe cells with the Kraken alive and dead, two words each. */
const safeAlive: usize = memory.data(16, 16);
const safeDead: usize = memory.data(16, 16);

const direct: usize = memory.data(TABLE, 16);
/** `direct`, with 0 wherever no chest may stand, so that nothing improves on it there. */
const chests: usize = memory.data(TABLE, 16);
const toKill: usize = memory.data(4 * TABLE, 16);
const fromKill: usize = memory.data(4 * TABLE, 16);
const byRum: usize = memory.data(16, 16);

function isOnMap(row: i32, column: i32): bool {
  return u32(row) < 9 && u32(column) < 9;
}

function block(safe: usize, row: i32, column: i32): void {
  if (!isOnMap(row, column)) return;
  const word = safe + (row < 6 ? 0 : 8);
  store<u64>(word, load<u64>(word) & ~(u64(1) << ((row % 6) * ROW + column)));
}

function isSafe(cell: i32): bool {
  const high = i32(cell >= LOW_BITS);
  return ((load<u64>(safeAlive + 8 * high) >> (cell - high * LOW_BITS)) & 1) != 0;
}

/** Breadth-first search, a whole frontier at each step. */
function flood(start: i32, safe: usize, table: usize): void {
  for (let i = 0; i < TABLE; i += 16) v128.store(table + i, i8x16.splat(i8(BLOCKED)));
  let leftLow = load<u64>(safe);
  let leftHigh = load<u64>(safe, 8);
  let low = start < LOW_BITS ? u64(1) << start : 0;
  let high = start < LOW_BITS ? 0 : u64(1) << (start - LOW_BITS);
  for (let moves = 0; low | high; moves++) {
    for (let bits = low; bits; bits &= bits - 1) store<u8>(table + usize(ctz(bits)), moves);
    for (let bits = high; bits; bits &= bits - 1) {
      store<u8>(table + usize(ctz(bits)), moves, LOW_BITS);
    }
    leftLow &= ~low;
    leftHigh &= ~high;
    const wideLow = low | (low << 1) | (low >> 1);
    const wideHigh = high | (high << 1) | (high >> 1);
    low = leftLow & (wideLow | (wideLow << ROW) | (wideLow >> ROW) | (wideHigh << (5 * ROW)));
    high = leftHigh & (wideHigh | (wideHigh << ROW) | (wideHigh >> ROW) | (wideLow >> (5 * ROW)));
  }
}

function count(outcome: i32, maps: i32): void {
  store<i32>(counts + 4 * outcome, load<i32>(counts + 4 * outcome) + maps);
}

function markDangers(davy: i32, kraken: i32, rock: i32): void {
  store<u64>(safeDead, ALL_LOW);
  store<u64>(safeDead, ALL_HIGH, 8);
  block(safeDead, rock / 9, rock % 9);
  for (let i = 0; i < 9; i++) block(safeDead, davy / 9 + i / 3 - 1, (davy % 9) + (i % 3) - 1);
  v128.store(safeAlive, v128.load(safeDead));
  for (let side = -1; side <= 1; side++) {
    block(safeAlive, kraken / 9 + side, kraken % 9);
    block(safeAlive, kraken / 9, (kraken % 9) + side);
  }
}

/** Floods from each killing cell that Jack can reach, and returns how many there are. */
function floodFromKills(kraken: i32): i32 {
  let kills = 0;
  for (let corner = 0; corner < 4; corner++) {
    const row = kraken / 9 + (corner & 2) - 1;
    const column = (kraken % 9) + 2 * (corner & 1) - 1;
    const cell = row * ROW + column;
    if (!isOnMap(row, column) || i32(load<u8>(direct + cell)) == BLOCKED) continue;
    flood(cell, safeAlive, toKill + kills * TABLE);
    flood(cell, safeDead, fromKill + kills++ * TABLE);
  }
  return kills;
}

/** Recounts the chests that rum from this Tortuga brings nearer. */
function countShortcuts(tortuga: i32, kills: i32): void {
  for (let first = 0; first < TABLE; first += 16) {
    const before = v128.load(chests + first);
    let after = before;
    for (let at = 0; at < kills * TABLE; at += TABLE) {
      const killed = i8x16.splat(load<i8>(direct + tortuga) + load<i8>(toKill + at + tortuga));
      after = i8x16.min_u(after, i8x16.add_sat_u(v128.load(fromKill + at + first), killed));
    }
    v128.store(byRum, after);
    for (let lanes = i8x16.bitmask(i8x16.ne(after, before)); lanes; lanes &= lanes - 1) {
      count(load<u8>(chests + first + ctz(lanes)), -1);
      count(load<u8>(byRum + ctz(lanes)), 1);
    }
  }
}

/** Adds to `counts` every valid Chest and Tortuga for these three cells, each 9 × row + column. */
export function countMaps(davy: i32, kraken: i32, rock: i32): void {
  markDangers(davy, kraken, rock);
  const safe = i32(popcnt(load<u64>(safeAlive)) + popcnt(load<u64>(safeAlive, 8)));
  if (!isSafe(0)) return count(STARTS_IN_ZONE, safe * (safe - 1));

  flood(0, safeAlive, direct);
  for (let cell = 1; cell < 9 * ROW; cell++) {
    const moves = isSafe(cell) ? i32(load<u8>(direct + cell)) : 0;
    store<u8>(chests + cell, moves);
    if (moves) count(moves, safe - 1);
  }
  const kills = floodFromKills(kraken);
  for (let tortuga = 0; tortuga < 9 * ROW; tortuga++) {
    if (i32(load<u8>(direct + tortuga)) != BLOCKED) countShortcuts(tortuga, kills);
  }
}

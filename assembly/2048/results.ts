// The columns that one call fills, a row for each episode.

/** Small, since a runtime only switches to its optimised code between calls. */
export const CAPACITY: i32 = 4096;

export const scoreColumn: usize = memory.data(CAPACITY * 8, 16);
export const movesColumn: usize = memory.data(CAPACITY * 4, 16);
export const highestTileColumn: usize = memory.data(CAPACITY * 4, 16);

export function record(row: u32, score: u64, moves: u32, highestTile: u32): void {
  store<f64>(scoreColumn + row * 8, f64(i64(score)));
  store<u32>(movesColumn + row * 4, moves);
  store<u32>(highestTileColumn + row * 4, highestTile);
}

// examples/agents/2048-evaluate.ts in AssemblyScript, for any board of up to 16 cells.
//   npx asc 2048-evaluate.ts -O3 --runtime stub -o bot.wasm
//   playout run 2048 --agent ./bot.wasm --agent expectimax:heuristic=./bot.wasm,depth=2

let rows = 4;
let columns = 4;

/** Optional. It is called once, before any board. */
export function setSize(newRows: i32, newColumns: i32): void {
  rows = newRows;
  columns = newColumns;
}

/** `first` has cells 0 to 7 and `second` 8 to 15, a byte each, from the lowest. */
export function evaluate(first: u64, second: u64): f64 {
  let value = 0;
  for (let r = 0; r < rows; r++) {
    for (let c = 0; c < columns; c++) {
      const cell = i32(first & 255);
      first = (first >> 8) | (second << 56);
      second >>= 8;
      value += 16 * i32(cell === 0) + cell * cell * (rows + columns - 2 - r - c);
    }
  }
  return value;
}

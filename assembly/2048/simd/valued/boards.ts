// Values choices by a function of the whole board. `choices` has a bit for each choice to value.

import { columns, rows } from "../../board";
import { compiledValue, refuseValue, valueChoices } from "../../host";
import { askedBoard } from "../../search/position";
import { Afterstates } from "./afterstates";
import { Quads } from "./quads";
import { askedChoice, choiceValues, Values } from "./values";

/** For every four cells of a board, the quad of each of the 64 choices. */
export const choiceQuads: usize = memory.data(16 * 64 * 4, 16);
const QUAD: usize = 64 * 4;

function gatherQuads(count: i32): void {
  for (let move = 0; move < 4; move++) {
    for (let quad = 0; quad < count; quad++) {
      Quads.gatherLine(choiceQuads + QUAD * quad + 64 * move, Afterstates.of(move) + 64 * quad, 16);
    }
  }
}

/** One call to the host values all the choices. */
export function valueByHost(choices: u64): void {
  Values.clear();
  gatherQuads((rows * columns + 3) / 4);
  valueChoices(i32(choices), i32(choices >> 32));
}

export function valueByCompiled(choices: u64): void {
  Values.clear();
  gatherQuads(4);
  for (; choices; choices &= choices - 1) {
    const choice = u32(ctz(choices));
    const at = choiceQuads + 4 * choice;
    const first = u64(load<u32>(at)) | (u64(load<u32>(at, QUAD)) << 32);
    const second = u64(load<u32>(at, 2 * QUAD)) | (u64(load<u32>(at, 3 * QUAD)) << 32);
    store<i32>(askedChoice, choice);
    const value = compiledValue(first, second);
    if (!isFinite(value)) {
      v128.store(askedBoard, i64x2(first, second));
      refuseValue(value);
    }
    store<f64>(choiceValues + 8 * choice, value);
  }
}

// Greedy play by a user's heuristic, in all sixteen lanes.

import { COMPILED, evaluator, LINES } from "../../search/settings";
import { Afterstates } from "./afterstates";
import { valueByCompiled, valueByHost } from "./boards";
import { valueByLines } from "./lines";
import { Values } from "./values";

export class ValuedMoves {
  /** Narrows each lane's legal moves to the best. Only the `playing` lanes' boards are valued. */
  static best(legal: v128, playing: u32): v128 {
    let choices: u64 = 0;
    for (let move = 0; move < 4; move++) {
      choices |= u64(i8x16.bitmask(i16x8.shl(legal, 7 - move)) & playing) << (16 * move);
    }
    Afterstates.find();
    if (evaluator == LINES) valueByLines(choices);
    else if (evaluator == COMPILED) valueByCompiled(choices);
    else valueByHost(choices);
    return v128.and(legal, Values.bestMoves());
  }
}

import {
  isLate,
  legalCount,
  ownSeat,
  rootMove,
  setValue,
  shuffledMoves,
  step,
  valueOf,
} from "./decision";
import * as model from "./model";
import { beginRollouts, rollOut, scoreOf } from "./rollout";

/** The move with the best mean score over random games from it. */
export function montecarlo(playouts: i32, rollout: i32): i32 {
  beginRollouts(rollout);
  let rounds = 0;
  do {
    model.restart(0);
    model.list(0);
    for (let i = 0; i < legalCount; i++) {
      model.play(1, 0, rootMove(i));
      rollOut(1);
      setValue(i, valueOf(i) + scoreOf(ownSeat));
      step();
    }
  } while (++rounds < playouts && !isLate);

  const order = shuffledMoves();
  let best = load<i32>(order);
  for (let i = 0; i < legalCount; i++) {
    const index = load<i32>(order + 4 * i);
    setValue(index, valueOf(index) / rounds);
    if (valueOf(index) > valueOf(best)) best = index;
  }
  return best;
}

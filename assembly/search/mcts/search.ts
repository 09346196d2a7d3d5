// Runs the iterations of MCTS, and chooses a move from the root.

import {
  high,
  isAssessing,
  isHidden,
  isLate,
  legalCount,
  ownSeat,
  rootMove,
  setValue,
  step,
  valueOf,
} from "../decision";
import * as model from "../model";
import { beginRollouts, lowestSeen, scoreOf } from "../rollout";
import { Option } from "./mixer";
import { Node } from "./node";
import { iterate, plant, root, rootEdge, rootMixer } from "./tree";

/** A move with chance in it counts as sure to end the game if it does so this many times. */
const TRIALS = 100;

/** The least score that a move ends the game with at once, or −∞ if it may not end it. */
function finishingScore(index: i32): f64 {
  let least: f64 = Infinity;
  for (let trial = 0; trial < TRIALS; trial++) {
    if (isHidden) {
      model.restart(0);
      model.list(0);
    }
    const isCertain = !model.play(1, 0, rootMove(index)) && !isHidden;
    if (model.list(1)) return -Infinity;
    least = min(least, model.score(1, ownSeat));
    if (isCertain) break;
  }
  return least;
}

/** Draws a move from the average mix. */
function mixedMove(): i32 {
  let total: f64 = 0;
  for (let i = 0; i < legalCount; i++) {
    const option = rootMixer.option(i);
    total += option.weight;
    setValue(i, option.visits ? option.mean : lowestSeen);
  }
  return rootMixer.draw(offsetof<Option>("weight"), total);
}

/** The most visited move, unless one is proven to do better than its mean. */
function bestMove(): i32 {
  let open = -1;
  let mostVisits = 0;
  let proven = -1;
  let provenMean: f64 = 0;
  for (let n = 0; n < root.tried; n++) {
    const edge = root.edge(n);
    const index = root.indexOf(n);
    const mean = valueOf(index) / edge.visits;
    const value = edge.doubt ? mean : load<f64>(changetype<Node>(edge.child).proof + 8 * ownSeat);
    setValue(index, value);
    if (edge.doubt) {
      if (edge.visits < mostVisits || (edge.visits == mostVisits && mean <= valueOf(open)))
        continue;
      mostVisits = edge.visits;
      open = index;
    } else if (
      proven < 0 ||
      value > valueOf(proven) ||
      (value == valueOf(proven) && mean > provenMean)
    ) {
      // Of equal results, this takes the one where the others most often go wrong.
      proven = index;
      provenMean = mean;
    }
  }
  if (open < 0 || proven < 0) return max(open, proven);
  return valueOf(proven) > valueOf(open) || valueOf(proven) >= high ? proven : open;
}

function isSettled(): bool {
  if (!root.proof) return false;
  for (let n = 0; isAssessing && n < root.count; n++) {
    if (n == root.tried || root.edge(n).doubt) return false;
  }
  return true;
}

export function mcts(iterations: i32, exploration: f64, rollout: i32, isCareful: bool): i32 {
  // Care would let a seat answer what it cannot see.
  beginRollouts(rollout, isCareful && !isHidden);
  plant(exploration);
  const isJoint = popcnt(root.movers) > 1;

  // There may be more moves than iterations, so a win in one is looked for apart from them.
  let finish = 0;
  let finishScore: f64 = -Infinity;
  for (let n = 0; n < legalCount && !isJoint; n++) {
    const score = finishingScore(root.indexOf(n));
    if (score <= finishScore) continue;
    finish = root.indexOf(n);
    finishScore = score;
  }
  if (finishScore >= high && !isAssessing) return finish;

  let bestSeen: f64 = -Infinity;
  const least = isAssessing ? legalCount : 1;
  for (let i = 0; i < least || (i < iterations && !isLate && !isSettled()); i++) {
    iterate();
    step();
    if (isJoint) continue;
    const score = scoreOf(ownSeat);
    if (score > bestSeen) bestSeen = score;
    const index = root.indexOf(rootEdge);
    setValue(index, valueOf(index) + score);
  }
  if (isJoint) return mixedMove();

  let best = bestMove();
  // Without a range, a score that no rollout beat is taken to be a win.
  if (finishScore >= high || (finishScore >= bestSeen && finishScore > lowestSeen)) best = finish;
  // The mean of a move that was seldom tried may be too high, and must not put it above the best.
  for (let i = 0; i < legalCount; i++) setValue(i, min(valueOf(i), valueOf(best)));
  return best;
}

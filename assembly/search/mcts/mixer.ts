// Where seats move at the same time, no single move is best. Each seat mixes its moves by regret
// matching, over the mean results of the joint moves. In a zero-sum game of two, the average of
// those mixes tends to an equilibrium.

import { below, scramble, seats, uniform } from "../decision";
import { MAX_SEATS } from "../limits";
import { allocate, find, insert } from "../memory";
import * as model from "../model";
import { scoreOf } from "../rollout";
import { Node } from "./node";

@unmanaged
export class Option {
  regret: f64;
  /** Its weight in the average mix. */
  weight: f64;
  /** Over all the moves of the others. It stands in for a joint move that was never played. */
  mean: f64;
  visits: f64;
  /** Against the others' moves of the current round. */
  value: f64;
}

/** One seat's choice, shared by all the states that look the same to it. */
@unmanaged
export class Mixer {
  /** The sum of its options' regrets. */
  regret: f64;
  rounds: f64;
  count: i32;
  visits: i32;

  static at(key: u64, count: i32): Mixer {
    const bytes = offsetof<Mixer>() + count * offsetof<Option>();
    const mixer = changetype<Mixer>(find(key) || insert(key, allocate(i32(bytes))));
    mixer.count = count;
    return mixer;
  }

  option(index: i32): Option {
    return changetype<Option>(
      changetype<usize>(this) + offsetof<Mixer>() + index * offsetof<Option>(),
    );
  }

  /** An index, drawn in proportion to a field of the options whose sum is `total`. */
  draw(field: usize, total: f64): i32 {
    if (total <= 0) return below(this.count);
    let index = 0;
    for (let rest = uniform() * total; index < this.count - 1; index++) {
      if ((rest -= load<f64>(changetype<usize>(this.option(index)) + field)) < 0) break;
    }
    return index;
  }

  /** One round of regret matching+, given the options' values. */
  learn(): void {
    let expected: f64 = 0;
    this.rounds++;
    for (let i = 0; i < this.count; i++) {
      const option = this.option(i);
      const share = this.regret > 0 ? option.regret / this.regret : 1.0 / this.count;
      expected += share * option.value;
      // Later rounds count for more, as they rest on better estimates.
      option.weight += share * this.rounds * this.rounds;
    }
    this.regret = 0;
    for (let i = 0; i < this.count; i++) {
      const option = this.option(i);
      this.regret += option.regret = max(0, option.regret + option.value - expected);
    }
  }
}

/** A move of each seat. It is followed by a mean score (f64) and an `Option` for each seat. */
@unmanaged
export class Joint {
  visits: i32;
  child: usize;

  @inline seat(seat: i32): usize {
    return changetype<usize>(this) + offsetof<Joint>() + 16 * seat;
  }
}

/** Each seat's option in the joint move that was drawn last. */
const drawn = memory.data(4 * MAX_SEATS, 4);

function mixerOf(node: Node, seat: i32): Mixer {
  return load<Mixer>(node.edges + 4 * seat);
}

/** Draws a move for each seat, and returns the key of the joint move: the sum of its options' keys. */
function drawJoint(node: Node, exploration: f64): u64 {
  let key: u64 = 0;
  for (let rest = node.movers; rest; rest &= rest - 1) {
    const seat = ctz(rest);
    const mixer = mixerOf(node, seat);
    const explores = uniform() * sqrt(sqrt(1 + f64(mixer.visits) / mixer.count)) < exploration;
    const index = mixer.draw(offsetof<Option>("regret"), explores ? 0 : mixer.regret);
    store<i32>(drawn + 4 * seat, index);
    key += keyOf(mixer.option(index));
  }
  return key;
}

function keyOf(option: Option): u64 {
  return scramble(changetype<usize>(option));
}

/** Chooses the seats' moves, and stages them in slot 0. */
export function stageJoint(node: Node, exploration: f64): Joint {
  const key = drawJoint(node, exploration);
  const joint = changetype<Joint>(
    find(key) || insert(key, allocate(offsetof<Joint>() + 16 * seats)),
  );
  for (let rest = node.movers; rest; rest &= rest - 1) {
    const seat = ctz(rest);
    const index = load<i32>(drawn + 4 * seat);
    model.stage(0, seat, index);
    store<Option>(joint.seat(seat), mixerOf(node, seat).option(index), 8);
  }
  return joint;
}

/** Counts the last result, and runs `rounds` of regret matching. */
export function updateJoint(node: Node, joint: Joint, rounds: i32): void {
  joint.visits++;
  for (let rest = node.movers; rest; rest &= rest - 1) {
    const seat = ctz(rest);
    const mean = joint.seat(seat);
    store<f64>(mean, load<f64>(mean) + (scoreOf(seat) - load<f64>(mean)) / joint.visits);
    const option = load<Option>(mean, 8);
    option.mean += (scoreOf(seat) - option.mean) / ++option.visits;
    mixerOf(node, seat).visits++;
  }
  while (rounds--) {
    // These moves are drawn without exploration, which would shift the equilibrium.
    const key = drawJoint(node, 0);
    for (let rest = node.movers; rest; rest &= rest - 1) {
      const seat = ctz(rest);
      const mixer = mixerOf(node, seat);
      const others = key - keyOf(mixer.option(load<i32>(drawn + 4 * seat)));
      for (let i = 0; i < mixer.count; i++) {
        const option = mixer.option(i);
        const other = changetype<Joint>(find(others + keyOf(option)));
        const usual = option.visits ? option.mean : scoreOf(seat);
        option.value =
          changetype<usize>(other) && other.visits ? load<f64>(other.seat(seat)) : usual;
      }
      mixer.learn();
    }
  }
}

// Monte Carlo tree search with UCT. Each seat seeks its own score. A move with chance in it has a
// child for each outcome met. With hidden information, each iteration samples a state, and a node
// stands for all the states that the seat to move cannot tell apart.

import { keyOf } from "../../core/data.js";
import { below } from "../../core/random.js";
import type { Moves, State } from "../../rules/rules.js";
import { bestOf, type Decision, type Found, playOut, shuffled } from "./search.js";

class Node {
  total = 0;
  readonly visits: number[];
  readonly sums: number[];
  /** By move: the one child, or with chance, the children by their states. */
  readonly children: (Node | Map<string, Node>)[] = [];

  constructor(
    readonly state: State,
    readonly seat: number,
    readonly moves: Moves,
  ) {
    this.visits = Array(moves.length).fill(0);
    this.sums = Array(moves.length).fill(0);
  }
}

class Tree {
  readonly root: Node;
  readonly #informationSets = new Map<string, Node>();
  /** The least and the greatest score met, which set the scale of exploration. */
  #low = Infinity;
  #high = -Infinity;
  #draws = 0;
  readonly #countedRandom = (): number => (this.#draws++, this.decision.random());

  constructor(
    private readonly decision: Decision,
    private readonly exploration: number,
  ) {
    this.root = new Node(decision.world(decision.random), decision.seat, decision.legal);
  }

  iterate(): void {
    const { rules, world, random } = this.decision;
    const nodes: Node[] = [];
    const choices: number[] = [];
    let node = this.root;
    let state = rules.hidden ? world(random) : node.state;
    // It goes down as far as the first node that is new.
    while (node.moves.length > 0) {
      const choice = this.#select(node);
      const isNew = node.total === 0;
      nodes.push(node);
      choices.push(choice);
      const known = node.children[choice];
      if (known instanceof Node) state = (node = known).state;
      else {
        this.#draws = 0;
        state = rules.play(state, node.moves[choice], this.#countedRandom);
        if (isNew) break;
        node = this.#childFor(node, choice, state, nodes.length);
      }
    }
    const scores = playOut(rules, state, random);
    for (let i = 0; i < nodes.length; i++) {
      const score = scores[nodes[i].seat];
      nodes[i].total++;
      nodes[i].visits[choices[i]]++;
      nodes[i].sums[choices[i]] += score;
    }
    for (let seat = 0; seat < rules.seats; seat++) {
      this.#low = Math.min(this.#low, scores[seat]);
      this.#high = Math.max(this.#high, scores[seat]);
    }
  }

  #childFor(parent: Node, choice: number, state: State, depth: number): Node {
    const { rules } = this.decision;
    const seat = rules.turn(state) as number;
    const moves = rules.moves(state, seat);
    const node = new Node(state, seat, moves);
    if (rules.hidden && moves.length === 0) return node;
    if (!rules.hidden && this.#draws === 0) return (parent.children[choice] = node);
    const [siblings, key] = rules.hidden
      ? [this.#informationSets, keyOf([depth, node.seat, rules.view(state, node.seat), moves])]
      : [(parent.children[choice] ??= new Map()) as Map<string, Node>, keyOf(state)];
    if (!siblings.has(key)) siblings.set(key, node);
    return siblings.get(key)!;
  }

  /** A move that has not been tried, or else the one with the highest upper bound. */
  #select({ total, visits, sums }: Node): number {
    const count = visits.length;
    if (total < count) {
      let skipped = below(count - total, this.decision.random);
      return visits.findIndex((times) => times === 0 && skipped-- === 0);
    }
    // Runtimes may round a logarithm differently in its last bit, and rows must not depend on that.
    const spread = this.#high - this.#low || 1;
    const bonus = this.exploration * spread * Math.sqrt(Math.fround(Math.log(total)));
    let [best, most] = [0, -Infinity];
    for (let i = 0; i < count; i++) {
      const bound = sums[i] / visits[i] + bonus / Math.sqrt(visits[i]);
      if (bound > most) {
        best = i;
        most = bound;
      }
    }
    return best;
  }
}

/** The most visited move, and among those the one with the best mean. */
export function mcts(decision: Decision, iterations: number, exploration: number): Found {
  const tree = new Tree(decision, exploration);
  for (let i = 0; i < iterations; i++) tree.iterate();
  const { visits, sums } = tree.root;
  const most = visits.reduce((a, b) => Math.max(a, b));
  const order = shuffled(visits.length, decision.random).filter((i) => visits[i] === most);
  const means = sums.map((sum, i) => sum / visits[i]);
  const least = Math.min(...means.filter((mean) => !Number.isNaN(mean)));
  const values = means.map((mean) => (Number.isNaN(mean) ? least : mean));
  return { best: bestOf(order, (i) => sums[i]), values };
}

// One iteration of Monte Carlo tree search with UCT. Each seat seeks its own score. A move with
// chance in it has a child for each outcome met. With hidden information, each iteration samples a
// state, and a node stands for all the states that the seat to move cannot tell apart.
//
// A result that involves neither is proven when the seat to move can reach the highest score, or
// when all its moves are proven.

import { high, isHidden, ownSeat, scramble, seats } from "../decision";
import { SPARE_SLOT } from "../limits";
import { allocate, find, insert, isFull } from "../memory";
import * as model from "../model";
import {
  canFinish,
  care,
  highestSeen,
  lowestSeen,
  readScores,
  rollOut,
  scoreOf,
  scores,
} from "../rollout";
import { Joint, Mixer, stageJoint, updateJoint } from "./mixer";
import { BY_CHANCE, Edge, NEVER, Node } from "./node";

const MAX_PATH = 500;
const ROOT_ROUNDS = 8;

export let root: Node = changetype<Node>(0);
/** The searching seat's, if other seats move at the same time. */
export let rootMixer: Mixer = changetype<Mixer>(0);
/** The number of the root's edge in the last iteration. */
export let rootEdge = 0;

/** For each step down the tree, a node and the edge or joint move taken from it. */
let path: usize = 0;
let exploration: f64 = 0;
/** The first score of the search. */
let base: f64 = 0;

export function plant(constant: f64): void {
  exploration = constant;
  path = allocate(8 * MAX_PATH);
  base = NaN;
  model.restart(0);
  root = isHidden ? hiddenNode(0) : newNode(0, model.list(0));
}

/** The key of what a seat can see in slot 0. At the root, this seat always sees the same. */
function viewKey(depth: i32, seat: i32): u64 {
  const hash = depth == 0 && seat == ownSeat ? 0 : reinterpret<u64>(model.viewHash(0, seat));
  return scramble(hash + scramble(8 * depth + seat + 1));
}

/** A node for the listed slot 0. */
function newNode(depth: i32, count: i32): Node {
  const node = Node.create(count ? model.movers(0) : 0, count);
  if (!count) {
    readScores(0);
    node.prove();
  } else if (popcnt(node.movers) > 1) {
    node.edges = allocate(4 * seats);
    for (let rest = node.movers; rest; rest &= rest - 1) {
      const seat = ctz(rest);
      const key = isHidden ? ~viewKey(depth, seat) : scramble(node.edges + 4 * seat);
      const mixer = Mixer.at(key, model.choices(0, seat));
      store<Mixer>(node.edges + 4 * seat, mixer);
      if (depth == 0 && seat == ownSeat) rootMixer = mixer;
    }
  }
  return node;
}

/** The node with this key, which is made for slot 0 if it is new. */
function nodeAt(key: u64, depth: i32): Node {
  return changetype<Node>(
    find(key) || insert(key, changetype<usize>(newNode(depth, model.list(0)))),
  );
}

/** The node for what the seats to move can see in slot 0, or 0 at the end of the game. */
function hiddenNode(depth: i32): Node {
  if (!model.list(0)) return changetype<Node>(0);
  let key: u64 = 0;
  for (let rest = model.movers(0); rest; rest &= rest - 1) key += viewKey(depth, ctz(rest));
  return nodeAt(key, depth);
}

/** Takes note that an edge's child is proven, and proves the node if that settles it. */
function settle(node: Node, edge: Edge): void {
  const seat = ctz(node.movers);
  edge.doubt = 0;
  // The root has nothing more to learn from this move.
  edge.mean = node == root ? NEVER : f32(scoreOf(seat) - base);
  let best = changetype<Node>(edge.child).proof;
  if (scoreOf(seat) < high) {
    if (node.tried < node.count) return;
    for (let n = 0; n < node.count; n++) {
      const other = node.edge(n);
      if (other.doubt) return;
      const proof = changetype<Node>(other.child).proof;
      if (load<f64>(proof + 8 * seat) > load<f64>(best + 8 * seat)) best = proof;
    }
  }
  node.proof = best;
}

function useProof(node: Node): void {
  for (let i = 0; i < 8 * seats; i += 8) store<f64>(scores + i, load<f64>(node.proof + i));
}

/** Goes down from the root, and sets `scores`. Returns the end of the path. */
function descend(): usize {
  const spread = highestSeen - lowestSeen;
  // Careful rollouts are few and tell more, so the tree should grow deeper for each.
  const bonus = f32(exploration * (spread > 0 ? spread : 1) * (care > 0 ? 0.5 : 1));
  model.restart(0);
  let node = isHidden ? hiddenNode(0) : root;
  let end = path;
  let depth = 0;
  while (true) {
    depth++;
    let edge: usize, child: usize, code: i32, isNew: bool;
    if (node.movers & (node.movers - 1)) {
      const joint = stageJoint(node, exploration);
      edge = changetype<usize>(joint);
      child = edge + offsetof<Joint>("child");
      code = model.JOINT;
      isNew = !joint.visits;
    } else {
      let n = node.tried;
      if ((isNew = n < node.count)) {
        model.list(0);
        if (care > 0 && n == 0 && depth > 1 && canFinish(0, node.count, high)) {
          readScores(SPARE_SLOT);
          node.prove();
          return end;
        }
        node.addEdge().code = model.move(0, node.indexOf(n));
      } else n = node.select(bonus);
      if (depth == 1) rootEdge = n;
      const taken = node.edge(n);
      edge = changetype<usize>(taken);
      child = edge + offsetof<Edge>("child");
      code = taken.code;
    }
    store<Node>(end, node);
    store<usize>(end, edge, 4);
    end += 8;

    if (load<usize>(child) > BY_CHANCE) {
      node = load<Node>(child);
      if (!node.proof) model.follow(code, changetype<usize>(node));
    } else {
      const isCertain = !model.play(0, 0, code) && !isHidden;
      if (isNew || depth == MAX_PATH || isFull()) {
        if (rollOut(0) && isCertain) store<Node>(child, newNode(depth, 0));
        return end;
      }
      if (isCertain) store<Node>(child, (node = newNode(depth, model.list(0))));
      else if (isHidden) node = hiddenNode(depth);
      else {
        store<usize>(child, BY_CHANCE);
        const hash = reinterpret<u64>(model.hash(0));
        const parent = (u64(changetype<usize>(node)) << 32) | u64(u32(code));
        const origin = popcnt(node.movers) > 1 ? u64(edge) : parent;
        node = hash ? nodeAt(scramble(hash + scramble(origin)), depth) : changetype<Node>(0);
      }
      if (!changetype<usize>(node)) {
        rollOut(0);
        return end;
      }
    }
    if (node.proof) {
      useProof(node);
      return end;
    }
  }
}

export function iterate(): void {
  let step = descend();
  if (isNaN(base)) base = scoreOf(0);
  do {
    step -= 8;
    const node = load<Node>(step);
    if (node.movers & (node.movers - 1)) {
      updateJoint(node, load<Joint>(step, 4), step == path ? ROOT_ROUNDS : 1);
      continue;
    }
    const edge = load<Edge>(step, 4);
    node.visit();
    const share = f32(1) / f32(++edge.visits);
    if (edge.child > BY_CHANCE && changetype<Node>(edge.child).proof) {
      if (edge.doubt || edge.visits == 1) settle(node, edge);
      if (node.proof && step != path) useProof(node);
    } else {
      edge.mean += (f32(scoreOf(ctz(node.movers)) - base) - edge.mean) * share;
      edge.doubt = sqrt(share);
    }
  } while (step != path);
}

// A search's answer, written where its nodes end.

import { Answer, Movement, Y_SHIFT } from "../../bindings/games/grid/kernel/shared";
import { costly } from "./measure";
import { movement } from "./moves";
import { expanded, Node, NONE, startCount, top } from "./nodes";
import { growTo, nodesStart, Terrain } from "./terrain";

let answer: usize = 0;

/** Every node but the first adds at most two places, and takes more room than they do. */
export function beginAnswer(): usize {
  answer = (top + 7) & ~7;
  growTo(top + (top - nodesStart) + 64);
  store<u32>(answer + 4 * Answer.Expanded, expanded);
  store<i32>(answer + 4 * Answer.Cells, 0);
  store<i32>(answer + 4 * Answer.PlaceCount, 0);
  return answer;
}

export function addPlace(place: i32): void {
  const count = load<i32>(answer + 4 * Answer.PlaceCount);
  store<i32>(answer + 4 * (Answer.Places + count), place);
  store<i32>(answer + 4 * Answer.PlaceCount, count + 1);
}

/** The path's turning points, from its end to its start. A node is a sweep, then a ray, from its parent. */
export function describePath(end: Node): void {
  let heading = 0;
  let steps = 0;
  let diagonals = 0;
  let cost = 0.0;
  let node = end;
  for (; node.parent != NONE; node = node.parent) {
    const place = node.place;
    const dx = Terrain.x(place) - Terrain.x(node.parent.state);
    const dy = Terrain.y(place) - Terrain.y(node.parent.state);
    const four = movement == Movement.Four;
    const swept = four ? abs(dy) : min(abs(dx), abs(dy));
    const cast = four ? abs(dx) : abs(abs(dx) - abs(dy));
    const sweep = (four ? 0 : Terrain.sign(dx)) + (Terrain.sign(dy) << Y_SHIFT);
    const ray = four || abs(dx) > abs(dy) ? Terrain.sign(dx) : Terrain.sign(dy) << Y_SHIFT;
    if (cast > 0 && ray != heading) addPlace(place);
    if (cast > 0) heading = ray;
    if (swept > 0 && sweep != heading) addPlace(place - cast * ray);
    if (swept > 0) heading = sweep;
    steps += swept + cast;
    diagonals += four ? 0 : swept;
    if (!costly) continue;
    // A jump crosses only cells that cost 1, its two ends among them.
    const entered = Terrain.cell(startCount == 1 ? place : node.parent.state);
    cost += (f64(cast) + (four ? 1.0 : Math.SQRT2) * swept) * Terrain.cost(entered);
  }
  addPlace(node.place);
  store<i32>(answer + 4 * Answer.Cells, steps + 1);
  const length = costly ? cost : f64(steps - diagonals) + Math.SQRT2 * diagonals;
  store<f64>(answer + 4 * Answer.Length, length);
}

// The pirate game as its rules read, with no tricks. The kernels are held against this.

export const parse = (text) => [...text.matchAll(/(\d),(\d)/g)].map(([, r, c]) => [+r, +c]);
export const format = (cells) => cells.map((cell) => `[${cell}]`).join(" ");

const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const apart = (a, b) => [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
const distance = (a, b) => Math.max(...apart(a, b));
const manhattan = (a, b) => apart(a, b)[0] + apart(a, b)[1];
const diagonal = (a, b) => same(apart(a, b), [1, 1]);

export const ALL = Array.from({ length: 81 }, (_, i) => [Math.floor(i / 9), i % 9]);
const AROUND = ALL.map((cell) => ALL.filter((other) => distance(cell, other) === 1));

function lethal([, davy, kraken, rock], cell, dead) {
  return distance(davy, cell) <= 1 || same(rock, cell) || (!dead && manhattan(kraken, cell) <= 1);
}

export function isValid(map) {
  const [jack, davy, kraken, rock, chest, tortuga] = map;
  const alone = (cell, others) => !others.some((other) => same(cell, other));
  const safe = !lethal(map, chest) && !lethal(map, tortuga);
  return (
    safe &&
    alone(jack, [davy, kraken, rock, chest]) &&
    alone(davy, [kraken, rock]) &&
    alone(chest, [tortuga])
  );
}

const key = ({ cell, rum, dead }) => 9 * cell[0] + cell[1] + 81 * rum + 162 * dead;

/** `rum` is fixed for a leg of a scenario, and left undefined to be picked up on Tortuga. */
function arrive(map, from, cell, rum = from?.rum || same(cell, map[5])) {
  const dead = Boolean(from?.dead) || (rum && diagonal(cell, map[2]));
  return { cell, rum, dead, from, moves: from ? from.moves + 1 : 0 };
}

function successors(map, state, rum) {
  return AROUND[9 * state.cell[0] + state.cell[1]]
    .filter((cell) => !lethal(map, cell, state.dead))
    .map((cell) => arrive(map, state, cell, rum));
}

/** The fewest moves by breadth-first search, or null. */
export function shortest(map) {
  if (lethal(map, map[0])) return null;
  const queue = [arrive(map, undefined, map[0])];
  const known = new Set([key(queue[0])]);
  for (const state of queue) {
    if (same(state.cell, map[4])) return state.moves;
    for (const next of successors(map, state)) {
      if (!known.has(key(next))) queue.push(next);
      known.add(key(next));
    }
  }
  return null;
}

/** Whether every step from Jack's cell is to a neighbour that is safe at that moment. */
export function isLegal(map, path) {
  let state = arrive(map, undefined, map[0]);
  for (const cell of path.slice(1)) {
    if (distance(cell, state.cell) !== 1 || lethal(map, cell, state.dead)) return false;
    state = arrive(map, state, cell);
  }
  return same(path[0], map[0]);
}

function astar(start, goal, next, expand) {
  const best = new Map([[key(start), 0]]);
  const h = ({ cell }) => distance(cell, goal);
  const straight = ({ cell, from }) => Number(!diagonal(cell, from.cell));
  for (const open = [start]; open.length > 0;) {
    open.sort(
      (a, b) => a.moves + h(a) - b.moves - h(b) || h(a) - h(b) || straight(a) - straight(b),
    );
    const state = open.shift();
    if (state.moves > best.get(key(state))) continue;
    expand(state);
    if (same(state.cell, goal)) return state;
    for (const successor of next(state)) {
      if (successor.moves >= best.get(key(successor))) continue;
      best.set(key(successor), successor.moves);
      open.push(successor);
    }
  }
}

function backtracking(start, goal, next, expand, bound) {
  const best = new Map();
  const f = ({ cell, moves }) => moves + distance(cell, goal);
  const slanted = ({ cell, from }) => Number(diagonal(cell, from.cell));
  let found;
  (function enter(state) {
    if (state.moves >= best.get(key(state)) || (bound && f(state) >= found?.moves)) return;
    best.set(key(state), state.moves);
    expand(state);
    if (!same(state.cell, goal))
      next(state)
        .sort((a, b) => f(a) - f(b) || slanted(a) - slanted(b))
        .forEach(enter);
    else if (!(found?.moves <= state.moves)) found = state;
  })(start);
  return found;
}

export function solve(map, { algorithm, spyglass, bound }) {
  const expansions = [];
  const cellsOf = (state) => (state ? [...cellsOf(state.from), state.cell] : []);
  const leg = (from, to, rum) => {
    if (lethal(map, from)) return [];
    const search = algorithm === "astar" ? astar : backtracking;
    const next = (state) => successors(map, state, rum);
    return cellsOf(
      search(
        arrive(map, undefined, from, rum),
        to,
        next,
        ({ cell }) => expansions.push(cell),
        bound,
      ),
    );
  };
  const direct = leg(map[0], map[4], false);
  const first = leg(map[0], map[5], false);
  const second = first.length > 0 ? leg(map[5], map[4], true) : [];
  const byTortuga = second.length > 0 ? [...first, ...second.slice(1)] : [];
  const paths = [direct, byTortuga].filter(({ length }) => length > 0);
  const shown = (from, cell) =>
    !same(from, cell) && (spyglass === 1 ? distance(from, cell) <= 1 : manhattan(from, cell) <= 2);
  return {
    path: paths.sort((a, b) => a.length - b.length)[0] ?? [],
    expanded: expansions.length,
    seen: ALL.filter((cell) => expansions.some((from) => shown(from, cell))).length,
  };
}

// Other ways to do what `solve()` does: from a map's text to a shortest path under the full rules.

import createGraph from "ngraph.graph";
import ngraph from "ngraph.path";
import PF from "pathfinding";

type Path = number[][];
export type Solver = (text: string) => Path;

const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
const rowOf = (cell: number): number => (cell / 9) | 0;
const rowsApart = (a: number, b: number): number => Math.abs(rowOf(a) - rowOf(b));
const columnsApart = (a: number, b: number): number => Math.abs((a % 9) - (b % 9));
const distance = (a: number, b: number): number => Math.max(rowsApart(a, b), columnsApart(a, b));
const around = (test: (a: number, b: number) => boolean): number[][] =>
  CELLS.map((from) => CELLS.filter((cell) => test(from, cell)));

const NEIGHBOURS = around((a, b) => distance(a, b) === 1);
const CROSSES = around((a, b) => rowsApart(a, b) + columnsApart(a, b) <= 1);
const DIAGONALS = around((a, b) => rowsApart(a, b) === 1 && columnsApart(a, b) === 1);

const [ALWAYS, UNTIL_KILLED, KILLS] = [1, 2, 4];
const marks = new Uint8Array(81);

/** Fills `marks`. It trusts the text, which `solve()` also checks. */
function read(text: string): { kraken: number; chest: number; tortuga: number } {
  const cell = (i: number): number =>
    9 * (text.charCodeAt(6 * i + 1) - 48) + text.charCodeAt(6 * i + 3) - 48;
  marks.fill(0);
  marks[cell(1)] = marks[cell(3)] = ALWAYS;
  for (const near of NEIGHBOURS[cell(1)]) marks[near] = ALWAYS;
  for (const near of CROSSES[cell(2)]) marks[near] |= UNTIL_KILLED;
  for (const near of DIAGONALS[cell(2)]) marks[near] |= KILLS;
  return { kraken: cell(2), chest: cell(4), tortuga: cell(5) };
}

/** A state is a cell, plus 128 with rum, or 256 once the Kraken is dead. */
const parents = new Int16Array(384);
const queue = new Int16Array(384);

/** What a careful programmer would write with no library: one breadth-first search. */
export const breadthFirst: Solver = (text) => {
  const { chest, tortuga } = read(text);
  if (marks[0] & (ALWAYS | UNTIL_KILLED)) return [];
  const enter = (cell: number, layer: number): number => {
    const rum = layer === 0 && cell === tortuga ? 128 : layer;
    return cell + (rum === 128 && marks[cell] & KILLS ? 256 : rum);
  };
  parents.fill(-1);
  const start = enter(0, 0);
  parents[start] = queue[0] = start;
  for (let head = 0, tail = 1; head < tail; head++) {
    const state = queue[head];
    const layer = state & 384;
    const lethal = layer === 256 ? ALWAYS : ALWAYS | UNTIL_KILLED;
    for (const cell of NEIGHBOURS[state & 127]) {
      if (marks[cell] & lethal) continue;
      const next = enter(cell, layer);
      if (parents[next] >= 0) continue;
      parents[next] = state;
      queue[tail++] = next;
      if (cell !== chest) continue;
      const path: Path = [];
      for (let at = next; at !== start; at = parents[at])
        path.push([rowOf(at & 127), (at & 127) % 9]);
      path.push([0, 0]);
      return path.reverse();
    }
  }
  return [];
};

type Leg = (from: number, to: number, lethal: number) => Path;

/** A library cannot change the map in mid-search, so the last leg goes by way of each killing cell. */
function byLegs(leg: Leg): Solver {
  const alive = ALWAYS | UNTIL_KILLED;
  const join = (first: Path, second: Path): Path =>
    first.length > 0 && second.length > 0 ? [...first, ...second.slice(1)] : [];
  return (text) => {
    const { kraken, chest, tortuga } = read(text);
    if (marks[0] & alive) return [];
    const [direct, toRum] = [leg(0, chest, alive), leg(0, tortuga, alive)];
    const kills =
      toRum.length > 0 ? DIAGONALS[kraken].filter((cell) => !(marks[cell] & alive)) : [];
    return kills
      .map((cell) => join(join(toRum, leg(tortuga, cell, alive)), leg(cell, chest, ALWAYS)))
      .reduce(
        (best, path) =>
          path.length > 0 && !(best.length > 0 && best.length <= path.length) ? path : best,
        direct,
      );
  };
}

const finder = new PF.BreadthFirstFinder({ diagonalMovement: PF.DiagonalMovement.Always });

/** Its A* charges √2 for a diagonal, and so misses shortest paths. Each search needs a fresh grid. */
export const pathfinding = byLegs((from, to, lethal) => {
  const grid = new PF.Grid(9, 9);
  for (const cell of CELLS)
    if (marks[cell] & lethal) grid.setWalkableAt(rowOf(cell), cell % 9, false);
  return finder.findPath(rowOf(from), from % 9, rowOf(to), to % 9, grid);
});

const graph = createGraph();
for (const from of CELLS) for (const to of NEIGHBOURS[from]) graph.addLink(from, to);
let blocking = 0;
const search = ngraph.aStar(graph, {
  oriented: true,
  heuristic: (a, b) => distance(a.id as number, b.id as number),
  blocked: (a, b) => ((marks[a.id as number] | marks[b.id as number]) & blocking) !== 0,
});

/** One graph serves every map. */
export const ngraphPath = byLegs((from, to, lethal) => {
  blocking = lethal;
  const cells = search
    .find(from, to)
    .map(({ id }) => id as number)
    .reverse();
  // For a goal that is blocked off, it returns the goal alone.
  return cells[0] === from ? cells.map((cell) => [rowOf(cell), cell % 9]) : [];
});

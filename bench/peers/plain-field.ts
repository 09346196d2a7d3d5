// A flow field as a careful programmer writes it in JavaScript: Dijkstra with a binary heap, all in
// typed arrays, on a map with a border of walls. Eight neighbours, and no corner cutting.

export function plainField(
  walls: number[][],
  costs?: number[][],
): (goal: number[]) => (cell: number[]) => number {
  const stride = walls[0].length + 2;
  const cells = stride * (walls.length + 2);
  const indexOf = ([x, y]: number[]): number => (y + 1) * stride + x + 1;
  const free = new Uint8Array(cells);
  const cost = new Float64Array(cells);
  walls.forEach((row, y) =>
    row.forEach((wall, x) => {
      free[indexOf([x, y])] = 1 - wall;
      cost[indexOf([x, y])] = costs?.[y][x] ?? 1;
    }),
  );
  const across = Int32Array.of(1, 0, -1, 0, 1, -1, -1, 1);
  const down = Int32Array.of(0, 1, 0, -1, 1, 1, -1, -1).map((dy) => dy * stride);
  const distances = new Float64Array(cells);
  const directions = new Int8Array(cells);
  const keys = new Float64Array(8 * cells);
  const heap = new Int32Array(8 * cells);

  return (goal) => {
    distances.fill(Infinity);
    directions.fill(-1);
    heap[0] = indexOf(goal);
    keys[0] = distances[heap[0]] = 0;
    for (let size = 1; size > 0;) {
      const cell = heap[0];
      const here = keys[0];
      const lastKey = keys[--size];
      let at = 0;
      for (let child = 1; child < size; child = 2 * at + 1) {
        child += +(keys[child + 1] < keys[child]);
        if (keys[child] >= lastKey) break;
        keys[at] = keys[child];
        heap[at] = heap[child];
        at = child;
      }
      keys[at] = lastKey;
      heap[at] = heap[size];
      if (here > distances[cell]) continue;
      for (let i = 0; i < 8; i++) {
        const next = cell + across[i] + down[i];
        const there = here + (i < 4 ? cost[cell] : Math.SQRT2 * cost[cell]);
        if (there >= distances[next] || !free[next]) continue;
        if (i >= 4 && !(free[cell + across[i]] && free[cell + down[i]])) continue;
        distances[next] = there;
        directions[next] = i;
        for (at = size++; at > 0 && keys[(at - 1) >> 1] > there; at = (at - 1) >> 1) {
          keys[at] = keys[(at - 1) >> 1];
          heap[at] = heap[(at - 1) >> 1];
        }
        keys[at] = there;
        heap[at] = next;
      }
    }
    return (cell) => distances[indexOf(cell)];
  };
}

// The rules written plainly, sharing nothing with the kernel. A world is `{ walls, costs }`, as rows.

/** The cost of a step, or Infinity if it is not allowed. */
export function stepCost({ walls, costs }, [x, y], [toX, toY], options) {
  const { neighbours = 8, corners = "avoid" } = options;
  const isWall = (column, row) => walls[row]?.[column] !== 0;
  if (Math.max(Math.abs(toX - x), Math.abs(toY - y)) !== 1 || isWall(toX, toY)) return Infinity;
  const cost = costs?.[toY][toX] ?? 1;
  if (x === toX || y === toY) return cost;
  const beside = Number(isWall(x, toY)) + Number(isWall(toX, y));
  const allowed = neighbours === 8 && beside <= { avoid: 0, cut: 1, squeeze: 2 }[corners];
  return allowed ? Math.SQRT2 * cost : Infinity;
}

/** Dijkstra: the distance to every cell, as rows. */
export function distancesFrom(world, [startX, startY], options) {
  const distances = world.walls.map((row) => row.map(() => Infinity));
  if (world.walls[startY][startX]) return distances;
  distances[startY][startX] = 0;
  // Kept in order, with the nearest last.
  const open = [[0, startX, startY]];
  while (open.length > 0) {
    const [distance, x, y] = open.pop();
    if (distance > distances[y][x]) continue;
    for (let toY = y - 1; toY <= y + 1; toY++) {
      for (let toX = x - 1; toX <= x + 1; toX++) {
        const further = distance + stepCost(world, [x, y], [toX, toY], options);
        if (!(further < distances[toY]?.[toX])) continue;
        distances[toY][toX] = further;
        const at = open.findIndex(([other]) => other <= further);
        open.splice(at < 0 ? open.length : at, 0, [further, toX, toY]);
      }
    }
  }
  return distances;
}

export function costOf(world, path, options) {
  return path.slice(1).reduce((sum, cell, i) => sum + stepCost(world, path[i], cell, options), 0);
}

export function turnsOf(path) {
  const heading = (i) => path[i + 1] && `${path[i].map((v, axis) => path[i + 1][axis] - v)}`;
  return path.filter((_, i) => i === 0 || heading(i) !== heading(i - 1));
}

/** The world as a unit of size × size cells meets it. */
export function worldFor({ walls, costs }, size) {
  const span = Array.from({ length: size }, (_, i) => i);
  const fits = (x, y) => span.every((dy) => span.every((dx) => walls[y + dy]?.[x + dx] === 0));
  return { walls: walls.map((row, y) => row.map((_, x) => Number(!fits(x, y)))), costs };
}

/** The cells whose inside a line between two centres passes through, and those it only touches. */
export function cellsOnLine([x, y], [toX, toY]) {
  const [crossed, touched] = [[], []];
  const reach = Math.abs(toX - x) + Math.abs(toY - y);
  for (let row = Math.min(y, toY); row <= Math.max(y, toY); row++) {
    for (let column = Math.min(x, toX); column <= Math.max(x, toX); column++) {
      const off = 2 * Math.abs((column - x) * (toY - y) - (row - y) * (toX - x));
      if (off <= reach) (off < reach ? crossed : touched).push([column, row]);
    }
  }
  return { crossed, touched };
}

import { Terrain } from "../kernel/terrain.js";

/**
 * Derives the terrain for a unit that is larger by `extra`, and at most twice as large, so that four
 * smaller units cover it. The new terrain follows changes to the old.
 */
export function widened(terrain: Terrain, extra: number): Terrain {
  const fits = (x: number, y: number): boolean =>
    terrain.contains(x + extra, y + extra) &&
    terrain.isFree(x, y) &&
    terrain.isFree(x + extra, y) &&
    terrain.isFree(x, y + extra) &&
    terrain.isFree(x + extra, y + extra);
  const wide = Terrain.from(terrain.width, terrain.height, fits);
  terrain.forEachCost((x, y, cost) => wide.setCost(x, y, cost));
  terrain.listeners.push((x, y) => {
    wide.setCost(x, y, terrain.cost(x, y));
    for (const left of [x, x - extra]) {
      for (const top of [y, y - extra]) {
        if (wide.contains(left, top)) wide.setFree(left, top, fits(left, top));
      }
    }
  });
  return wide;
}

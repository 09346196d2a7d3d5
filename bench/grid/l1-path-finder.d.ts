declare module "l1-path-finder" {
  import type { NdArray } from "ndarray";

  export default function createPlanner(walls: NdArray): {
    /** Returns the length, and adds the turning points to `path`. */
    search(x: number, y: number, goalX: number, goalY: number, path: number[]): number;
  };
}

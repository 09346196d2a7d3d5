// What generated levels are made of. Each structure holds at least one pig.

import type { BlockType } from "../types.js";
import type { Site } from "./site.js";

export type Structure = (site: Site) => void;

const ORNAMENTS = ["TriangleHole", "Triangle", "Circle", "CircleSmall", "SquareSmall"] as const;
const BEAMS = [
  ["RectBig", 0.9],
  ["RectMedium", 0.71],
] as const;
/** A block and its rotation, none wider than 0.85. */
const COURSES: [BlockType, number][] = [
  ["SquareHole", 0],
  ["RectFat", 0],
  ["RectFat", 90],
  ["SquareSmall", 0],
  ["RectSmall", 0],
  ["RectSmall", 90],
];

/** Rooms on top of each other, each of two posts and a beam. */
function tower(site: Site): void {
  const { sampler, stock } = site;
  const [beam, half] = sampler.pick(BEAMS);
  const storeys = sampler.whole(1, stock.storeys);
  const home = sampler.whole(0, storeys);
  let floor = 0;
  for (let storey = 0; storey < storeys; storey++) {
    const type = sampler.pick(["RectSmall", "RectSmall", "RectFat", "RectMedium"] as const);
    const post = { type, material: site.material() };
    const inset = type === "RectFat" ? 0.1 : 0;
    const isTall = type === "RectMedium";
    if (storey === home || sampler.chance(0.12))
      site.pig(0, floor, isTall ? undefined : "BasicSmall");
    else if (sampler.chance(0.2)) site.put({ type: "TNT" }, 0, floor);
    site.put(post, inset - half, floor, 90);
    floor = site.block(beam, 0, site.put(post, half - inset, floor, 90));
  }
  if (home === storeys) site.pig(0, floor);
  else site.block(sampler.pick(ORNAMENTS), 0, floor);
}

/** Columns of solid courses, with a pig on top or in the gap between two of them. */
function wall(site: Site): void {
  const { sampler, stock } = site;
  const columns = sampler.whole(2, 4);
  const courses = Array.from({ length: sampler.whole(2, stock.storeys + 2) }, () => ({
    shape: sampler.pick(COURSES),
    material: site.material(),
  }));
  const home = sampler.whole(1, columns - 1);
  const inGap = sampler.chance(0.6);
  const tops = Array.from({ length: columns }, (_, column) => {
    const x = 0.88 * column;
    if (inGap && column === home) return site.pig(x, 0, "BasicSmall");
    let floor = 0;
    for (const { shape, material } of courses) {
      floor = site.put({ type: shape[0], material }, x, floor, shape[1]);
    }
    return floor;
  });
  if (!inGap) site.pig(0.88 * home, tops[home], "BasicSmall");
  else if (home < columns - 1 && sampler.chance(0.6)) site.block("RectBig", 0.88 * home, tops[0]);
  else site.block(sampler.pick(ORNAMENTS), 0, tops[0]);
}

/** A pig in the open, perhaps on a pedestal, behind a post or beside TNT. */
function lookout(site: Site): void {
  const { sampler } = site;
  site.pig(0, sampler.chance(0.5) ? site.block(sampler.pick(["SquareHole", "RectFat"]), 0, 0) : 0);
  if (sampler.chance(0.5)) site.block(sampler.pick(["RectMedium", "RectBig"]), -0.9, 0, 90);
  if (sampler.chance(0.25)) site.put({ type: "TNT" }, 1, 0);
}

/** A pig under a roof that nothing breaks, which leaves a flat shot or a roll. */
function cave(site: Site): void {
  const { sampler } = site;
  const [height, depth] = [sampler.between(1.1, 2), sampler.between(1.5, 3.5)];
  site.slab(-depth / 2 + 0.8, height + 0.15, depth, 0.3);
  site.slab(0.95, (height + 0.3) / 2, 0.3, height + 0.3);
  site.pig(0, 0);
  if (sampler.chance(0.5))
    site.block(sampler.pick(["Circle", "CircleSmall", "RectFat"]), -depth, 0);
}

/** A pig behind a wall that nothing breaks, with another beyond it to bounce off. */
function yard(site: Site): void {
  const { sampler } = site;
  const [front, back] = [sampler.between(1.2, 3), sampler.between(2, 5)];
  site.slab(-0.8, front / 2, 0.3, front);
  if (sampler.chance(0.6)) site.slab(-0.3, front + 0.1, 1.3, 0.2);
  site.slab(sampler.between(1.6, 2.6), back / 2, 0.3, back);
  site.pig(0, 0);
}

/** A walled-in pig, and something on the wall that can be pushed onto it. */
function ledge(site: Site): void {
  const { sampler } = site;
  const [height, gap] = [sampler.between(1.5, 3.5), sampler.between(0.9, 2)];
  site.slab(-gap - 0.6, height / 2, 1.2, height);
  site.slab(0.7, height / 2, 0.3, height);
  if (sampler.chance(0.7)) site.slab(-0.4, height + sampler.between(1.3, 2), gap + 2, 0.25);
  const type = sampler.pick(["Circle", "Circle", "CircleSmall", "SquareHole", "TNT"] as const);
  if (type === "TNT") site.put({ type }, -gap - 0.4, height);
  else site.block(type, -gap - 0.4, height);
  site.pig(0, 0, "BasicSmall");
}

/** A boulder at the head of a slope that leads to a roofed pig. */
function chute(site: Site): void {
  const { sampler } = site;
  const [run, drop] = [sampler.between(2, 3.5), sampler.between(1, 2.2)];
  const slope = (-180 * Math.atan2(drop, run)) / Math.PI;
  site.slab(-run - 1.3, drop / 2, 1, drop);
  site.slab(-run / 2 - 0.85, drop / 2 - 0.1, Math.sqrt(run * run + drop * drop), 0.2, slope);
  site.slab(-0.3, 1.6, 2, 0.25);
  site.slab(0.6, 0.8, 0.25, 1.6);
  site.block(sampler.pick(["Circle", "CircleSmall"]), -run - 1.15, drop);
  site.pig(0, 0, "BasicSmall");
}

/** Rooms side by side, fewer on each storey, with pigs and TNT in several of them. */
function pyramid(site: Site): void {
  const { sampler } = site;
  const bays = sampler.whole(2, 3);
  const storeys = sampler.whole(1, bays);
  const home = sampler.whole(0, bays - 1);
  let floor = 0;
  for (let storey = 0; storey < storeys; storey++) {
    const post = {
      type: sampler.pick(["RectSmall", "RectFat"] as const),
      material: site.material(),
    };
    let ceiling = floor;
    for (let bay = 0; bay < bays - storey; bay++) {
      const x = 1.72 * (bay + storey / 2);
      if ((storey === 0 && bay === home) || sampler.chance(0.3)) site.pig(x, floor, "BasicSmall");
      else if (sampler.chance(0.15)) site.put({ type: "TNT" }, x, floor);
      site.put(post, x - 0.6, floor, 90);
      ceiling = site.block("RectMedium", x, site.put(post, x + 0.6, floor, 90));
    }
    floor = ceiling;
  }
  if (sampler.chance(0.4)) site.pig(0.86 * (storeys - 1), floor);
}

/** Thick walls and a roof of several beams around a pig. */
function shelter(site: Site): void {
  const { sampler } = site;
  const wall = {
    type: sampler.pick(["SquareHole", "RectFat"] as const),
    material: site.material(),
  };
  let floor = 0;
  for (let course = sampler.whole(1, 2); course > 0; course--) {
    site.put(wall, -0.85, floor, 90);
    floor = site.put(wall, 0.85, floor, 90);
  }
  site.pig(0, 0, sampler.pick(["BasicSmall", "BasicSmall", "BasicMedium"]));
  for (let beams = sampler.whole(1, 3); beams > 0; beams--) floor = site.block("RectBig", 0, floor);
  if (sampler.chance(0.3)) site.pig(0, floor);
  else site.block(sampler.pick(ORNAMENTS), 0, floor);
}

/** Stacks of odd blocks in a row, with pigs and TNT on top of them. */
function stacks(site: Site): void {
  const { sampler, stock } = site;
  const count = sampler.whole(2, 4);
  const home = sampler.whole(0, count - 1);
  const spacing = sampler.between(1, 1.6);
  for (let stack = 0; stack < count; stack++) {
    const x = spacing * stack;
    let floor = 0;
    for (let courses = sampler.whole(0, stock.storeys); courses > 0; courses--) {
      const [type, rotation] = sampler.pick(COURSES);
      floor = site.block(type, x, floor, rotation);
    }
    const hasPig = stack === home || sampler.chance(0.3);
    if (hasPig) site.pig(x, floor);
    else if (sampler.chance(0.3)) site.put({ type: "TNT" }, x, floor);
    else site.block(sampler.pick(ORNAMENTS), x, floor);
  }
}

/** A pig that platforms close in, and TNT outside them whose blast reaches it. */
function vault(site: Site): void {
  const { sampler } = site;
  for (const x of [-0.6, 0.6]) site.slab(x, 0.5, 0.2, 1);
  site.slab(0, 1.1, 1.4, 0.2);
  site.pig(0, 0, "BasicSmall");
  const [x, floor] = sampler.pick([
    [-1.2, 0],
    [0, 1.2],
    [1.3, 0],
  ]);
  site.put({ type: "TNT" }, x, floor);
  if (sampler.chance(0.5)) site.block(sampler.pick(["RectMedium", "SquareHole"]), -2.1, 0, 90);
}

/** A boulder on a shelf, which falls or rolls to a pig under a roof further on. */
function shelf(site: Site): void {
  const { sampler } = site;
  const [height, run] = [sampler.between(0.8, 3), sampler.between(1.5, 3)];
  site.slab(-run - 0.6, height / 2, 1.2, height);
  site.block(sampler.pick(["Circle", "CircleSmall"]), -run - 0.4, height);
  site.slab(0, sampler.between(1.2, 1.8), 1.6, 0.2);
  site.pig(0, 0, "BasicSmall");
}

export const BUILDINGS: Structure[] = [tower, tower, tower, wall, wall, lookout];
export const PUZZLES: Structure[] = [cave, yard, ledge, ledge, chute];
export const VARIED: Structure[] = [
  ...BUILDINGS,
  pyramid,
  pyramid,
  shelter,
  stacks,
  stacks,
  vault,
  shelf,
];

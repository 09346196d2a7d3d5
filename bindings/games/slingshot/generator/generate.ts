// Seeded levels that stand: structures in a row, on the ground, on hills and on islands.

import type { Physics } from "../kernel/physics.js";
import type { Random } from "../../../core/random.js";
import { aim, rounded } from "../rules/aim.js";
import { BIRDS, GROUND, isPig } from "../rules/catalogue.js";
import { standing } from "../rules/simulation.js";
import type { Bird, Difficulty, LevelData } from "../types.js";
import { Sampler, Site, type Stock } from "./site.js";
import { BUILDINGS, PUZZLES, type Structure, VARIED } from "./structures.js";

interface Recipe extends Stock {
  sites: [least: number, most: number];
  /** The share of sites on which platforms guard the pig. */
  puzzles: number;
  /** Birds beyond one for each site. */
  spareBirds: number[];
  /** For the other sites; by default `BUILDINGS`. */
  buildings?: Structure[];
}

const RECIPES: Record<Difficulty, Recipe> = {
  easy: {
    sites: [1, 2],
    puzzles: 0,
    spareBirds: [1, 2],
    materials: ["wood", "ice"],
    pigs: ["BasicSmall"],
    storeys: 2,
  },
  medium: {
    sites: [1, 3],
    puzzles: 0.25,
    spareBirds: [0, 1, 1],
    materials: ["wood", "wood", "ice", "stone"],
    pigs: ["BasicSmall", "BasicSmall", "BasicMedium"],
    storeys: 3,
  },
  hard: {
    sites: [2, 4],
    puzzles: 0.45,
    spareBirds: [0, 0, 1],
    materials: ["wood", "ice", "stone", "stone"],
    pigs: ["BasicSmall", "BasicSmall", "BasicMedium", "BasicBig"],
    storeys: 4,
  },
  varied: {
    sites: [1, 3],
    puzzles: 0.2,
    spareBirds: [0, 0, 1, 1, 2],
    buildings: VARIED,
    materials: ["wood", "wood", "ice", "stone"],
    pigs: ["BasicSmall", "BasicSmall", "BasicSmall", "BasicMedium", "BasicBig"],
    storeys: 4,
  },
};

const BIRD_TYPES = ["BirdRed", "BirdRed", ...Object.keys(BIRDS)] as Bird[];
/** Stricter than `check`, so that a level stands with a margin. */
const STILL = { distance: 0.1, degrees: 3 };

function draft(sampler: Sampler, recipe: Recipe): LevelData {
  const slingshot = { x: sampler.pick([-8, -8, -10, -12]), y: -2.5 };
  const level: LevelData = { width: 2, slingshot, birds: [], pieces: [], platforms: [] };
  const sites = sampler.whole(...recipe.sites);
  let edge = slingshot.x + sampler.between(4, 14 - 2 * sites);
  let below: { left: number; top: number } | undefined;
  for (let i = 0; i < sites; i++) {
    const site = new Site(sampler, recipe);
    sampler.pick(sampler.chance(recipe.puzzles) ? PUZZLES : (recipe.buildings ?? BUILDINGS))(site);
    const [width, middle] = [site.right - site.left + 0.4, (site.left + site.right) / 2];
    const above = below && sampler.chance(0.3) ? below : undefined;
    const ground = sampler.pick(["flat", "flat", "flat", "hill", "island"]);
    let floor = 0;
    if (above || ground === "island") {
      floor = (above?.top ?? 0) + sampler.between(1.3, above ? 2.2 : 4.5);
      site.slab(middle, -0.2, width, 0.4);
    } else if (ground === "hill") {
      floor = sampler.between(0.4, 1.6);
      site.slab(middle, -floor / 2, width, floor);
    }
    const left = above?.left ?? edge;
    const { pieces, platforms } = site.at(left - site.left, GROUND + floor);
    level.pieces.push(...pieces);
    level.platforms.push(...platforms);
    edge = Math.max(edge, left + width + sampler.between(0.2, 1.5));
    below = above ? undefined : { left, top: rounded(floor + site.top) };
  }
  const birds = sites + sampler.pick(recipe.spareBirds);
  return { ...level, birds: Array.from({ length: birds }, () => sampler.pick(BIRD_TYPES)) };
}

/** Drafts are drawn until one stands and has every pig within range. Most do. */
export function generateLevel(physics: Physics, random: Random, difficulty: Difficulty): LevelData {
  const sampler = new Sampler(random);
  for (;;) {
    const level = draft(sampler, RECIPES[difficulty]);
    const inRange = level.pieces.filter(isPig).every((pig) => aim(level, pig));
    if (inRange && standing(physics, level, "classic", STILL).stable) return level;
  }
}

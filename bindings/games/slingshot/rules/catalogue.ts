// The figures of the game: masses, lives and surfaces from Science Birds' research edition, and
// the sizes of both editions.

import type { BodyKind, Outline } from "../kernel/physics.js";
import type {
  Bird,
  BlockType,
  LevelData,
  Material,
  Piece,
  PigType,
  Platform,
  Pose,
  Sizes,
} from "../types.js";

/** Goes up whenever the same shots could give another score. */
export const RULES = 1;

export const GROUND = -3.5;
export const SIDE_PER_WIDTH = 8.75;
export const LIGHT_GRAVITY = 0.48;
export const POINTS = { pig: 5000, block: 500, unusedBird: 10_000 };

/** Damage for each unit of speed and of the attacker's mass. */
export const FORCE = { birdOnBlock: 11.22, other: 5.61 };
/** How far from its rest point a bird must be to use its ability. */
export const TAP_DISTANCE = 2;
export const IMPULSES = { dash: 4, lift: 10, egg: 6 };

export interface Blast {
  radius: number;
  impulse: number;
  damage: number;
}

export const BLASTS = {
  TNT: { radius: 2.5, impulse: 4, damage: 100 },
  BirdBlack: { radius: 3, impulse: 4, damage: 20 },
  Egg: { radius: 2, impulse: 2, damage: 200 },
} satisfies Record<string, Blast>;

const polygon = (...corners: [number, number][]): Outline => ({ corners, radius: 0 });

export function box(width: number, height: number): Outline {
  const [x, y] = [width / 2, height / 2];
  return polygon([-x, -y], [x, -y], [x, y], [-x, y]);
}

/** Box2D allows 8 corners, so a ring of more is a rounded octagon with as wide a flat to stand on. */
function ring(width: number, height: number, flat: number): Outline {
  const radius = Math.max(0, (height - flat * (1 + Math.SQRT2)) / 2);
  const [x, y, half] = [width / 2 - radius, height / 2 - radius, flat / 2];
  const quarter: [number, number][] = [
    [half, -y],
    [x, -half],
    [x, half],
    [half, y],
  ];
  return { corners: [...quarter, ...quarter.map(([a, b]): [number, number] => [-a, -b])], radius };
}

interface Block extends Record<Sizes, Outline> {
  /** In the research edition, whose masses hold at both sizes. */
  area: number;
  life: Record<Material, number>;
}

function block(classic: Outline, research: Outline, area: number, life: number[]): Block {
  return { classic, research, area, life: { wood: life[0], stone: life[1], ice: life[2] } };
}

function rectangle(classic: [number, number], research: [number, number], life: number[]): Block {
  return block(box(...classic), box(...research), research[0] * research[1], life);
}

export const BLOCKS: Record<BlockType, Block> = {
  SquareTiny: rectangle([0.22, 0.21], [0.184, 0.184], [20, 30, 13]),
  SquareSmall: rectangle([0.43, 0.43], [0.3772, 0.3772], [60, 100, 40]),
  SquareHole: rectangle([0.84, 0.84], [0.7636, 0.7636], [120, 160, 70]),
  RectTiny: rectangle([0.43, 0.22], [0.3772, 0.184], [40, 60, 26]),
  RectSmall: rectangle([0.85, 0.22], [0.7636, 0.184], [50, 80, 33]),
  RectMedium: rectangle([1.68, 0.22], [1.5456, 0.184], [70, 120, 47]),
  RectBig: rectangle([2.06, 0.22], [1.886, 0.184], [100, 140, 65]),
  RectFat: rectangle([0.85, 0.43], [0.7636, 0.3772], [80, 140, 53]),
  Triangle: block(
    polygon([-0.41, -0.41], [0.41, -0.41], [0.41, -0.39], [-0.39, 0.41], [-0.41, 0.41]),
    polygon([-0.375, -0.375], [0.375, -0.375], [-0.375, 0.375]),
    0.281,
    [80, 140, 53],
  ),
  TriangleHole: block(
    polygon(
      [-0.42, -0.42],
      [0.42, -0.42],
      [0.42, -0.265],
      [0.04, 0.42],
      [-0.04, 0.42],
      [-0.42, -0.265],
    ),
    polygon([-0.39, -0.38], [0.39, -0.38], [0, 0.4]),
    0.304,
    [70, 140, 48],
  ),
  Circle: block(ring(0.76, 0.75, 0.2), ring(0.73, 0.73, 0.096), 0.428, [200, 600, 125]),
  CircleSmall: block(ring(0.41, 0.41, 0.169), ring(0.4, 0.4, 0.085), 0.13, [150, 300, 100]),
};

export const MATERIALS = {
  wood: { density: 1.5, friction: 4, bounce: 0, defence: 2.5 },
  stone: { density: 4, friction: 4, bounce: 0.1, defence: 15 },
  ice: { density: 0.75, friction: 0.7, bounce: 0.2, defence: 2 },
} satisfies Record<Material, object>;

export const PIGS = {
  BasicSmall: { outline: ring(0.47, 0.45, 0.16), mass: 0.151, life: 1 },
  BasicMedium: { outline: ring(0.78, 0.76, 0.27), mass: 0.431, life: 15 },
  BasicBig: { outline: ring(0.99, 0.97, 0.34), mass: 0.702, life: 80 },
} satisfies Record<PigType, object>;

export interface PieceKind extends BodyKind {
  life: number;
  defence: number;
  points: number;
}

export interface ProjectileKind extends BodyKind {
  multipliers: Record<Material, number>;
}

const LIGHT = { gravityScale: LIGHT_GRAVITY, angularDrag: 2 };
const PLAIN = { friction: 0.4, bounce: 0, gravityScale: 1, angularDrag: 0.05 };

function bird(
  radius: number,
  mass: number,
  friction: number,
  bounce: number,
  times: number[],
): ProjectileKind {
  const multipliers = { wood: times[0], stone: times[1], ice: times[2] };
  return {
    ...LIGHT,
    outline: { corners: [], radius },
    mass,
    friction,
    bounce,
    projectile: true,
    multipliers,
  };
}

export const BIRDS: Record<Bird, ProjectileKind> = {
  BirdRed: bird(0.17, 0.545, 0.3, 0.43, [1, 1, 1]),
  BirdBlue: bird(0.18, 0.458, 0.3, 0.25, [1, 1, 4]),
  BirdYellow: bird(0.16, 0.483, 0.4, 0.16, [2.4, 1, 1.2]),
  BirdBlack: bird(0.2, 0.754, 0.3, 0.03, [1, 2.5, 1]),
  BirdWhite: bird(0.26, 0.849, 0.3, 0.23, [0.8, 1, 0.8]),
};

export const EGG: ProjectileKind = {
  ...BIRDS.BirdRed,
  ...PLAIN,
  outline: ring(0.45, 0.58, 0.12),
  mass: 1,
};

export const isPig = ({ type }: Pick<Piece, "type">): boolean => type in PIGS;
export const isBlock = ({ type }: Pick<Piece, "type">): boolean => type in BLOCKS;

export const pigsIn = ({ pieces }: { pieces: Piece[] }): number => pieces.filter(isPig).length;

function makeKind(type: Piece["type"], material: Material, sizes: Sizes): PieceKind {
  if (type === "TNT") {
    const side = sizes === "classic" ? 0.66 : 0.64;
    return { ...PLAIN, outline: box(side, side), mass: 0.41, life: 3, defence: 0, points: 0 };
  }
  if (type in PIGS) {
    const surface = { friction: 0.7, bounce: 0.05 };
    return { ...LIGHT, ...surface, ...PIGS[type as PigType], defence: 1, points: POINTS.pig };
  }
  const { area, life, [sizes]: outline } = BLOCKS[type as BlockType];
  const { density, ...surface } = MATERIALS[material];
  // As in the research edition: circles keep a density of 1, and SquareHole has a frame as well.
  const mass = area * (type.startsWith("Circle") ? 1 : density) + (type === "SquareHole" ? 0.4 : 0);
  return { ...LIGHT, ...surface, outline, mass, life: life[material], points: POINTS.block };
}

const kinds = new Map<string, PieceKind>();

export function kindOf(
  { type, material = "wood" }: Pick<Piece, "type" | "material">,
  sizes: Sizes,
): PieceKind {
  const key = type + material + sizes;
  if (!kinds.has(key)) kinds.set(key, makeKind(type, material, sizes));
  return kinds.get(key)!;
}

export function fixedKind(outline: Outline): BodyKind {
  return { ...PLAIN, outline, mass: 0 };
}

/** It reaches well past both sides of a level of this width. */
export function groundOf(width: number): [kind: BodyKind, pose: Pose] {
  const kind = fixedKind(box(2 * SIDE_PER_WIDTH * width + 40, 20));
  return [kind, { x: 0, y: GROUND - 10, rotation: 0 }];
}

export function platformOutline({ scaleX, scaleY }: Platform): Outline {
  // Box2D cannot take a side of no length.
  return box(Math.max(0.64 * scaleX, 0.02), Math.max(0.64 * scaleY, 0.02));
}

export interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

export function boundsOf(
  { corners, radius }: Outline,
  { x, y, rotation }: Omit<Piece, "type">,
): Bounds {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => Math.fround(f((rotation * Math.PI) / 180)));
  const xs = corners.map(([a, b]) => x + a * cos - b * sin);
  const ys = corners.map(([a, b]) => y + a * sin + b * cos);
  return {
    left: Math.min(x, ...xs) - radius,
    right: Math.max(x, ...xs) + radius,
    bottom: Math.min(y, ...ys) - radius,
    top: Math.max(y, ...ys) + radius,
  };
}

/** Of every piece, and then of every platform. */
export function allBounds({
  pieces,
  platforms,
  sizes,
}: Pick<LevelData, "pieces" | "platforms"> & { sizes: Sizes }): Bounds[] {
  return [
    ...pieces.map((piece) => boundsOf(kindOf(piece, sizes).outline, piece)),
    ...platforms.map((platform) => boundsOf(platformOutline(platform), platform)),
  ];
}

// The slingshot game as plain data. Lengths are world units, with y up and the ground at −3.5.

export type Bird = "BirdRed" | "BirdBlue" | "BirdYellow" | "BirdBlack" | "BirdWhite";
export type Material = "wood" | "stone" | "ice";
export type PigType = "BasicSmall" | "BasicMedium" | "BasicBig";
export type BlockType =
  | "SquareTiny"
  | "SquareSmall"
  | "SquareHole"
  | "RectTiny"
  | "RectSmall"
  | "RectMedium"
  | "RectBig"
  | "RectFat"
  | "Triangle"
  | "TriangleHole"
  | "Circle"
  | "CircleSmall";

/** Those of Science Birds' first edition, which level generators stack for, or of Phy-Q's. */
export type Sizes = "classic" | "research";

export type Difficulty = "easy" | "medium" | "hard" | "varied";

export interface Point {
  x: number;
  y: number;
}

/** The centre of a bounding box, and degrees anticlockwise. */
export interface Pose extends Point {
  rotation: number;
}

/** A block, a pig or TNT. Only a block has a material. */
export interface Piece extends Pose {
  type: BlockType | PigType | "TNT";
  material?: Material;
}

export interface Platform extends Pose {
  scaleX: number;
  scaleY: number;
}

export interface LevelData {
  /** The sides are at ±8.75 × width. */
  width: number;
  slingshot: Point;
  /** In firing order. */
  birds: Bird[];
  pieces: Piece[];
  platforms: Platform[];
  /** The level's own scores for stars, in place of the usual rule. */
  stars?: { two: number; three: number };
}

export interface LivePiece extends Piece {
  /** Its index in the level's pieces. */
  id: number;
  life: number;
}

/** A level between shots. */
export interface State extends Required<LevelData> {
  pieces: LivePiece[];
  sizes: Sizes;
  /** With the bonus for unused birds, once the level is won. */
  score: number;
  status: "playing" | "won" | "lost";
}

export interface Shot {
  /** Degrees above the horizontal. */
  angle: number;
  /** From 0 to 1. */
  pull: number;
  /** Seconds after release at which the bird uses its ability. By default it does not. */
  tap?: number | null;
}

export interface Aim extends Shot {
  /** The flight time to the point that was aimed at. */
  seconds: number;
}

/** Where a bird's centre is as it touches something, and how fast it comes. */
export interface Hit extends Point {
  what: "piece" | "platform" | "ground";
  piece?: LivePiece;
  /** Since the release. */
  seconds: number;
  velocity: Point;
  /** Out of the surface, of length 1. */
  normal: Point;
}

/** A stretch of flight. With no hit, it ends at the side of the level. */
export interface Flight {
  path: Point[];
  hit: Hit | null;
}

export interface Analysis extends Flight {
  /** The flight after the first hit, and the velocity that it starts with. */
  bounce: (Flight & { velocity: Point }) | null;
  /** When to tap this bird on this trajectory; null if it has no use for a tap. */
  tap: number | null;
}

/** An arc to a piece, and what the bird would hit before it. */
export interface Sight extends Aim {
  blockedBy: Hit | null;
}

export interface Tolerances {
  /** How far a piece may move; by default 0.25. */
  distance?: number;
  /** How far it may turn; by default 10. */
  degrees?: number;
}

export interface Standing {
  stable: boolean;
  /** The pieces that broke, or went past a tolerance, in their poses from the file. */
  unsteady: (Piece & { destroyed: boolean; moved: number; turned: number })[];
}

/** What a module's `shoot` is given for each bird. */
export interface Chance {
  state: State;
  /** The state that a shot would lead to, from `state` or from an earlier result. It is one try. */
  simulate(state: State, shot: Shot): State;
  /** How many tries the episode has left as this turn begins. */
  triesLeft: number;
  /** Numbers from 0 up to 1, from the agent's own stream. */
  random: () => number;
  /** The agent's values of the `parameters` that the module exports. */
  parameters: Readonly<Record<string, number | string | boolean>>;
}

/** A module's `shoot`: the shot for the next bird, or null to give up. */
export type Shooter = (chance: Chance) => Shot | null;

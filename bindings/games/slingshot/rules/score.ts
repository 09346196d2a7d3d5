import { isBlock, isPig, pigsIn, POINTS } from "./catalogue.js";
import type { LevelData, State } from "../types.js";

/** The thresholds depend only on the level, never on an agent's results. */
export function starScores({ stars, pieces, birds }: LevelData): State["stars"] {
  const pigs = POINTS.pig * pigsIn({ pieces });
  const spare = POINTS.unusedBird * Math.floor(birds.length / 2);
  const three = pigs + spare + 100 * pieces.filter(isBlock).length;
  return stars ?? { two: (pigs + three) / 2, three };
}

/** From 0, for a level that is not won, to 3. */
export function starsOf({ status, score, stars }: State): number {
  return status === "won" ? 1 + Number(score >= stars.two) + Number(score >= stars.three) : 0;
}

/** Why a level cannot be played, if it cannot. */
export function whyUnplayable({ pieces, birds }: LevelData): string | undefined {
  if (!pieces.some(isPig)) return "it has no pigs";
  return birds.length === 0 ? "it has no birds" : undefined;
}

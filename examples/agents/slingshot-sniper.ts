// Takes the shots at pigs that nothing blocks, or else all of them, tries a few, and fires the best.
//   playout run slingshot --agent ./slingshot-sniper.ts --agent naive

import { type Shooter, sight } from "playout/slingshot";

const TRIES_PER_BIRD = 3;

export const shoot: Shooter = ({ state, simulate, triesLeft }) => {
  const pigs = state.pieces.filter(({ type }) => type.startsWith("Basic"));
  const arcs = pigs.flatMap((pig) => Object.values(sight(state, pig) ?? {}));
  const clear = arcs.filter(({ blockedBy }) => !blockedBy);
  const shots = clear.length > 0 ? clear : arcs;
  const tried = shots
    .slice(0, Math.min(TRIES_PER_BIRD, triesLeft))
    .map((shot) => ({ shot, score: simulate(state, shot).score }));
  return tried.toSorted((a, b) => b.score - a.score).at(0)?.shot ?? shots.at(0) ?? null;
};

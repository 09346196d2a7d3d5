// Shares the pigs out among the birds, so that a bird is not spent on what a later one can do.

/** For each of a bird's candidate shots, the chance that it kills each pig. */
export type Chances = number[][];

/** A later bird's chances count for this much, as they are for a scene that will have changed. */
const TRUST = 0.8;
/** A pig that no planned shot kills may yet die, so the others still count. */
const LUCK = 0.02;
const ROUNDS = 2;

/** That all pigs die, if each survives the other birds with the chance in `survives`. */
function winChance(survives: number[], shot: number[]): number {
  let all = 1;
  for (let pig = 0; pig < survives.length; pig++)
    all *= 1 - survives[pig] * (1 - TRUST * shot[pig]);
  return all;
}

/** After `first`, the later birds choose in turn, each given the choices of the others. */
function planChance(first: number[], later: Chances[]): number {
  const none = first.map(() => 0);
  const plan = later.map(() => none);
  const survives = (): number[] =>
    first.map((chance, pig) =>
      plan.reduce((left, shot) => left * (1 - TRUST * shot[pig]), (1 - LUCK) * (1 - chance)),
    );
  for (let round = 0; round < ROUNDS; round++) {
    for (const [bird, shots] of later.entries()) {
      plan[bird] = none;
      const others = survives();
      let best = 0;
      for (const shot of shots) {
        const chance = winChance(others, shot);
        if (chance > best) [best, plan[bird]] = [chance, shot];
      }
    }
  }
  return winChance(survives(), none);
}

/** The index of the first bird's shot in the plan likeliest to kill every pig; −1 if it has none. */
export function bestFirstShot([now, ...later]: Chances[]): number {
  const chances = now.map((first) => planChance(first, later));
  return chances.indexOf(Math.max(...chances));
}

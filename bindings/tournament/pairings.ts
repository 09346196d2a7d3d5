// A tournament is an ordinary run for each pair: one agent, with the other in all the other seats.

import { InputError } from "../core/errors.js";
import type { Setup } from "../core/game.js";
import type { Rows } from "../core/types.js";
import { OPPONENT_SCORE, seatColumns } from "../arena/seats.js";

export const MAX_ENTRANTS = 64;

/**
 * Each has a seed of its own, so that the results are independent. Another agent at the end of the
 * list leaves the earlier pairings as they are.
 */
export function pairingsOf(setup: Setup): { name: string; setup: Setup }[] {
  const { game, agents } = setup;
  if (!(game.seats! > 1))
    throw new InputError(`${game.title} has one seat: compare its agents with playout run`);
  if (agents.length < 2 || agents.length > MAX_ENTRANTS) {
    throw new InputError(`a tournament has from 2 to ${MAX_ENTRANTS} agents`);
  }
  if (setup.until) throw new InputError("a tournament plays a fixed number of episodes");
  if (setup.onError && !game.measures([])[0].range?.every(Number.isFinite)) {
    throw new InputError(
      "--on-error lose needs a game with a range, which says what a forfeit scores",
    );
  }
  const pairs = agents.flatMap((_, j) => agents.slice(0, j).map((__, i) => [i, j]));
  // One against several is another game than several against one.
  const sides = pairs.flatMap(([i, j]) =>
    game.seats === 2
      ? [[i, j]]
      : [
          [i, j],
          [j, i],
        ],
  );
  return sides.map(([i, j], index) => ({
    name: `${i}-vs-${j}`,
    setup: {
      ...setup,
      agents: [agents[i]],
      opponents: [agents[j]],
      seed: (setup.seed + index) % 2 ** 53,
    },
  }));
}

/** Sums over the agent's lead in each episode of a pairing. */
export class Leads {
  count = 0;
  sum = 0;
  squares = 0;
  /** The least and the greatest score of a game. */
  low = Infinity;
  high = -Infinity;

  constructor(readonly setup: Setup) {}

  readonly add = ({ columns }: Rows): void => {
    const { score, [OPPONENT_SCORE]: other } = columns as Record<string, Float64Array>;
    for (let i = 0; i < score.length; i++) {
      this.count++;
      this.sum += score[i] - other[i];
      this.squares += (score[i] - other[i]) ** 2;
    }
    for (const name of [...seatColumns(this.setup.game.seats!), OPPONENT_SCORE]) {
      for (const value of columns[name] as Float64Array) {
        this.low = Math.min(this.low, value);
        this.high = Math.max(this.high, value);
      }
    }
  };
}

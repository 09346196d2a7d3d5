// Runs on made-up scores, whose truth is known. The tests use these too, at a smaller size.

import { GAME_STREAM, type Random, randomStream } from "../../bindings/core/random.js";
import type { Measure } from "../../bindings/stats/findings.js";
import { Tally, type TallyOptions } from "../../bindings/stats/tally.js";
import type { Summary } from "../../bindings/stats/types.js";
import { rateGames, type Standings } from "../../bindings/tournament/standings.js";

/** An agent, as the score of its next episode. */
export type Draw = (random: Random) => number;

export const normal: Draw = (random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
export const coin: Draw = (random) => Number(random() < 0.5);
export const lottery: Draw = (random) => (random() < 0.01 ? 100 : 0);
export const lognormal: Draw = (random) => Math.exp(1.5 * normal(random));

export function shifted(draw: Draw, gap: number): Draw {
  return (random) => draw(random) + gap;
}

export interface Simulation extends TallyOptions {
  agents: Draw[];
  /** With `until`, the most. */
  episodes: number;
  measure?: Partial<Measure>;
}

/** Agents with equal means. Against a sure thing the differences are skewed, which is the hard case. */
export const EQUALS: Record<string, Pick<Simulation, "agents" | "measure">> = {
  normal: { agents: [normal, normal] },
  "normal, 5 agents": { agents: [normal, normal, normal, normal, normal] },
  coin: { agents: [coin, coin] },
  "coin, with its range": { agents: [coin, coin], measure: { range: [0, 1] } },
  lottery: { agents: [lottery, lottery] },
  "lottery against its mean": { agents: [lottery, () => 1] },
  "lottery against a coin": { agents: [lottery, shifted(coin, 0.5)] },
  "lottery against a coin, with its range": {
    agents: [lottery, shifted(coin, 0.5)],
    measure: { range: [0, 100] },
  },
  lognormal: { agents: [lognormal, lognormal] },
  "lognormal against its mean": { agents: [lognormal, () => Math.exp(1.5 ** 2 / 2)] },
};

/** The agents are named "0", "1" and so on. */
export function simulate(
  { agents, episodes, measure, ...options }: Simulation,
  seed: number,
): Summary {
  const random = randomStream(seed, 0, GAME_STREAM);
  let playing = agents.map((_, i) => String(i));
  const score: Measure = {
    column: "score",
    label: "score",
    better: "higher",
    unknownTails: true,
    ...measure,
  };
  const tally = new Tally(playing, [score], [], options);
  for (let stopped = false; !stopped;) {
    const end = options.until ? Math.min(episodes, tally.nextLook()) : episodes;
    const length = end - tally.episodes;
    for (const agent of playing) {
      const draw = agents[Number(agent)];
      const values = new Float64Array(length);
      for (let i = 0; i < values.length; i++) values[i] = draw(random);
      tally.add(agent, { score: values });
    }
    if (!options.until) break;
    const look = tally.look(end === episodes);
    [playing, stopped] = [look.playing, look.stopped !== undefined];
  }
  return tally.findings().summary;
}

export function simulateMany(simulation: Simulation, runs: number): Summary[] {
  return Array.from({ length: runs }, (_, seed) => simulate(simulation, seed));
}

export function shareOf(summaries: Summary[], test: (summary: Summary) => boolean): number {
  return summaries.filter(test).length / summaries.length;
}

export const namesWinner = ({ comparisons }: Summary): boolean =>
  comparisons.some(({ outcome }) => outcome === "better");

export const lengthOf = ({ agents }: Summary): number =>
  Math.max(...agents.map(({ episodes }) => episodes));

/** The episodes that were played, as a share of those that keeping every agent would take. */
export function playedShare(summary: Summary): number {
  const played = summary.agents.reduce((sum, { episodes }) => sum + episodes, 0);
  return played / (summary.agents.length * lengthOf(summary));
}

/** Twenty agents, each a tenth of a standard deviation of a difference behind the one before. */
export const RACE: Simulation = {
  agents: Array.from({ length: 20 }, (_, i) => shifted(normal, -0.1 * Math.SQRT2 * i)),
  episodes: 100_000,
  until: {},
};

/** Every pair plays 20 games, by Elo's formula. An agent is named by its place in `ratings`. */
export function roundRobin(ratings: number[], seed: number): Standings {
  const random = randomStream(seed, 0, GAME_STREAM);
  const games = ratings.flatMap((own, first) =>
    Array.from({ length: 20 * first }, (_, n) => ({
      first: `${first}`,
      second: `${n % first}`,
      points: Number(random() < 1 / (1 + 10 ** ((ratings[n % first] - own) / 400))),
    })),
  );
  return rateGames(games);
}

/** For agents spread evenly over `width` Elo, how often each one's interval holds its true rating. */
export function coverageByRank(size: number, width: number, runs: number): number[] {
  const truth = Array.from({ length: size }, (_, i) => width * (i / (size - 1) - 0.5));
  const covered = truth.map(() => 0);
  for (let seed = 0; seed < runs; seed++) {
    for (const { agent, low, high } of roundRobin(truth, seed).ratings) {
      const rating = truth[Number(agent)];
      if ((low ?? -Infinity) <= rating && rating <= (high ?? Infinity)) covered[Number(agent)]++;
    }
  }
  return covered.map((count) => count / runs);
}

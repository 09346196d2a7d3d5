// When a run until known looks at its results, and what it then does.

import { byLeads, involves, type Margin } from "./decisions.js";
import { type Measure, type Requirement, widthOf, type Within } from "./findings.js";
import type { Facts } from "./inference/comparison.js";
import { NORMAL_EPISODES, UNCOMMON_EPISODES } from "./inference/gaps.js";
import type { Stopped } from "./types.js";

/** A run overshoots by a tenth on average, and looks 50 times on its way to a million episodes. */
const GROWTH = 1.2;
/** The test for values with a range needs no least number of episodes. */
const EARLY_LOOKS = [25, 50];

export interface Look {
  /** The agents that are still in. */
  playing: string[];
  stopped?: Stopped;
}

/** What a run until known was given. */
export interface Until {
  within?: Within;
  /** It does not look before this. */
  minEpisodes?: number;
}

export function lookAfter(
  episodes: number,
  measure: Measure,
  { minEpisodes = 0 }: Pick<Until, "minEpisodes">,
): number {
  if (episodes < minEpisodes) return minEpisodes;
  const early = widthOf(measure) < Infinity ? EARLY_LOOKS : [];
  let look = early.find((count) => count > episodes) ?? NORMAL_EPISODES;
  while (look <= episodes) look = Number((look * GROWTH).toPrecision(2));
  return look;
}

/** Agents look alike until the rare episodes in which they differ have shown. A range allows for those. */
export function canShowCloseness(episodes: number, measure: Measure): boolean {
  return episodes >= UNCOMMON_EPISODES || Boolean(measure.time) || widthOf(measure) < Infinity;
}

export interface Goal {
  margin: Margin;
  /** Agents inside the margin of each other need not be told apart. */
  acceptsTies: boolean;
  require?: { agent: string; requirement: Requirement };
}

/** `decided` has the deciding comparison for each pair of the agents. */
export function decide(agents: string[], decided: Facts[], goal: Goal): Look {
  const { margin, acceptsTies, require } = goal;
  const [top] = byLeads(agents, decided);
  const beaten = new Set(
    decided.filter(({ outcome }) => outcome === "better").map(({ trailer }) => trailer),
  );
  const playing = agents.filter(
    (agent) => !beaten.has(agent) || agent === top || agent === require?.agent,
  );
  const stillIn = new Set(playing);
  const against = (agent: string): Facts[] =>
    decided.filter(
      (facts) => involves(facts, agent) && stillIn.has(facts.leader) && stillIn.has(facts.trailer),
    );
  const holdsForAll = (agent: string, test: (facts: Facts) => boolean): boolean =>
    against(agent).filter(test).length === playing.length - 1;

  if (playing.length === 1) return { playing, stopped: "known" };
  if (require) {
    const { agent, requirement } = require;
    const fails =
      requirement === "better"
        ? beaten.has(agent)
        : decided.some((facts) => involves(facts, agent) && margin.behind(agent, facts));
    if (fails) return { playing, stopped: "known" };
    if (requirement === "no-worse") {
      const passes = holdsForAll(agent, (facts) => margin.notBehind(agent, facts));
      return passes ? { playing, stopped: "within" } : { playing };
    }
  }
  const tied = acceptsTies && holdsForAll(top, (facts) => margin.close(facts));
  return tied ? { playing, stopped: "within" } : { playing };
}

// What the comparisons settle: the order of the agents, a requirement, and when a run can stop.

import { isUnbounded, type Measure, type Requirement, type Within } from "./findings.js";
import type { Facts } from "./inference/comparison.js";
import { UNCOMMON_EPISODES } from "./inference/gaps.js";
import { RARE_EPISODES } from "./inference/means.js";
import { negated } from "./intervals.js";
import type { Interval, Summary } from "./types.js";

const NO_MARGIN: Within = { amount: 0, relative: false };

/** For each pair, the comparison that decides it. Between agents that are equally right, time does. */
export function deciding<Each extends Facts>(comparisons: Each[], measure: Measure): Each[] {
  const own = comparisons.filter((comparison) => comparison.measure === measure.column);
  if (!measure.passOrFail) return own;
  const key = ({ leader, trailer }: Facts): string => [leader, trailer].toSorted().join("\n");
  const times = new Map(comparisons.filter(({ ratio }) => ratio).map((each) => [key(each), each]));
  return own.map((each) => (each.outcome === "identical" && times.get(key(each))) || each);
}

export const involves = ({ leader, trailer }: Facts, agent: string): boolean =>
  leader === agent || trailer === agent;

export const beats = (facts: Facts, agent: string): boolean =>
  facts.outcome === "better" && facts.leader === agent;

/** The gap as a positive amount, whichever way is better. */
export function lead(
  { difference, interval }: Facts,
  { better }: Measure,
): [number, Interval | null] {
  if (better === "higher") return [difference, interval];
  return [0 - difference, interval && negated(interval)];
}

/** Says of comparisons whether they show a gap to be inside a margin. */
export class Margin {
  constructor(
    private readonly measure: Measure,
    private readonly meanOf: (agent: string, column: string) => number,
    private readonly within: Within = NO_MARGIN,
  ) {}

  /** The interval of the agent's lead over the other, and the margin, on one scale. */
  #leadOf(agent: string, facts: Facts): [Interval | null, number] {
    const { amount, relative } = this.within;
    const { ratio, leader, outcome } = facts;
    const mean = Math.abs(this.meanOf(leader, facts.measure));
    const [gap, interval] = ratio
      ? [Math.log(ratio.value), ratio.interval && (ratio.interval.map(Math.log) as Interval)]
      : lead(facts, this.measure);
    // A gap that is shown and has no interval was the same in every episode.
    const bounds = interval ?? (outcome === "better" ? [gap, gap] : null);
    const margin = ratio
      ? Math.log1p(relative ? amount : amount / mean)
      : amount * (relative ? mean : 1);
    return [bounds && (leader === agent ? bounds : negated(bounds)), margin];
  }

  notBehind(agent: string, facts: Facts): boolean {
    if (beats(facts, agent)) return true;
    if (lostMore(agent, facts)) return false;
    if (facts.outcome === "identical" && (facts.exact || facts.count >= RARE_EPISODES)) return true;
    const [interval, margin] = this.#leadOf(agent, facts);
    return interval !== null && interval[0] >= -margin;
  }

  behind(agent: string, facts: Facts): boolean {
    if (!beats(facts, facts.leader) || facts.leader === agent) return false;
    const [interval, margin] = this.#leadOf(agent, facts);
    return lostMore(agent, facts) || (interval !== null && interval[1] < -margin);
  }

  close(facts: Facts): boolean {
    return this.notBehind(facts.leader, facts) && this.notBehind(facts.trailer, facts);
  }
}

function lostMore(agent: string, { trailer, lost }: Facts): boolean {
  return trailer === agent && lost !== undefined && lost[0] !== lost[1];
}

/** A gate passes nothing on so few episodes that a costly fault in 1% of them could have been missed. */
export const isTooShortForGate = ({ count, exact }: Facts, measure: Measure): boolean =>
  isUnbounded(measure) && !exact && count < UNCOMMON_EPISODES;

/** Whether the first agent is shown to be better than all the others, or behind none by over `within`. */
export function meets(
  { agents, comparisons }: Summary,
  measure: Measure,
  requirement: Requirement,
  within?: Within,
): boolean {
  const [{ agent, dropped }, ...others] = agents;
  const meanOf = (name: string, column: string): number =>
    agents.find((each) => each.agent === name)!.measures[column]?.mean ?? NaN;
  const margin = new Margin(measure, meanOf, within);
  const own = deciding(comparisons, measure).filter((facts) => involves(facts, agent));
  const passes = (facts: Facts): boolean =>
    !isTooShortForGate(facts, measure) &&
    (requirement === "better" ? beats(facts, agent) : margin.notBehind(agent, facts));
  // An agent that was dropped is worse than one that was not.
  const rivals = others.filter((other) => dropped || !other.dropped);
  return rivals.every((rival) =>
    own.some((facts) => involves(facts, rival.agent) && passes(facts)),
  );
}

/** From the agent that leads the most pairs to the one that leads the fewest. */
export function byLeads(agents: string[], decided: Facts[]): string[] {
  const leads = new Map(agents.map((agent) => [agent, 0]));
  for (const { leader, trailer } of decided) {
    if (!leads.has(leader) || !leads.has(trailer)) continue;
    // Even to trail puts an agent ahead of one that could not be compared.
    leads.set(leader, leads.get(leader)! + agents.length);
    leads.set(trailer, leads.get(trailer)! + 1);
  }
  return agents.toSorted((a, b) => leads.get(b)! - leads.get(a)!);
}

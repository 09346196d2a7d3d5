// From the pairings' results to ratings, a cross table and a verdict.

import { criticalValue } from "../stats/inference/distributions.js";
import { ERROR_RATE } from "../stats/intervals.js";
import { estimateOf, fitElo, type Meeting } from "./old-elo.js";
import type { Leads } from "./pairings.js";

export interface Rating {
  agent: string;
  elo: number;
  /** The 95% interval. */
  low: number;
  high: number;
}

export interface Standings {
  verdict: string;
  /** The best first. */
  ratings: Rating[];
  /** The share of the points that each agent took from each other, in the order of `ratings`. */
  crossTable: (number | null)[][];
}

const list = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);

/** A lead as wide as the scores' whole span is all of the points, and no lead is half of them. */
function meetingsOf(agents: string[], pairings: Leads[]): Meeting[] {
  const { game, agents: any } = pairings[0].setup;
  const [low, high] = game.measures(any)[0].range!;
  const seen =
    Math.max(...pairings.map((each) => each.high)) - Math.min(...pairings.map((each) => each.low));
  const scale = 2 * (Number.isFinite(high - low) ? high - low : seen || 1);
  const meetings = new Map<string, Meeting>();
  for (const { setup, count, sum, squares } of pairings) {
    const [own, other] = [setup.agents[0], setup.opponents![0]].map(({ label }) =>
      agents.indexOf(label),
    );
    const [first, second] = [Math.min(own, other), Math.max(own, other)];
    const lead = (own === first ? sum : -sum) / scale;
    const meeting = meetings.get(`${first} ${second}`) ?? {
      first,
      second,
      count: 0,
      sum: 0,
      squares: 0,
    };
    meeting.count += count;
    meeting.sum += count / 2 + lead;
    meeting.squares += count / 4 + lead + squares / scale ** 2;
    meetings.set(`${first} ${second}`, meeting);
  }
  return [...meetings.values()];
}

function entrantsOf(pairings: Leads[]): string[] {
  return [
    ...new Set(pairings.flatMap(({ setup }) => [setup.agents[0].label, setup.opponents![0].label])),
  ];
}

export function standingsOf(pairings: Leads[]): Standings {
  const agents = entrantsOf(pairings);
  const meetings = meetingsOf(agents, pairings);
  const { ratings, covariance } = fitElo(agents.length, meetings);
  const degrees = Math.min(...meetings.map(({ count }) => count));
  const order = agents.map((_, i) => i).sort((a, b) => ratings[b] - ratings[a]);
  const meetingOf = (a: number, b: number): Meeting =>
    meetings.find(({ first, second }) => first === Math.min(a, b) && second === Math.max(a, b))!;
  const shareOf = (a: number, b: number): number => {
    const { sum, count } = meetingOf(a, b);
    return a < b ? sum / count : 1 - sum / count;
  };

  // Any pair may end up in the verdict, so they share the error rate.
  const strict = criticalValue(ERROR_RATE / meetings.length, degrees);
  const [top, ...rest] = order;
  const gapError = (i: number): number =>
    Math.sqrt(covariance[top][top] + covariance[i][i] - 2 * covariance[top][i]);
  const close = rest.filter((i) => ratings[top] - ratings[i] <= strict * gapError(i));
  const stronger = rest.filter(
    (i) => 0.5 - shareOf(top, i) > strict * Math.sqrt(estimateOf(meetingOf(top, i)).variance),
  );
  const perfect = order.filter((a) =>
    [0, 1].some((share) => order.every((b) => a === b || Math.abs(shareOf(a, b) - share) < 1e-12)),
  );
  const names = (places: number[]): string => list(places.map((i) => agents[i]));
  const gap = `${Math.round(ratings[top] - ratings[rest[0]])} Elo above ${agents[rest[0]]}`;
  const sentences = [
    close.length === 0
      ? `${agents[top]} has the highest rating, ${gap}, and that is more than chance.`
      : `${agents[top]} has the highest rating, ${gap}, but these episodes cannot tell it from ${names(close)}.`,
    stronger.length > 0 &&
      `It loses to ${names(stronger)} when they meet, so no one order fits these agents: see the cross table.`,
    perfect.length > 0 &&
      `${names(perfect)} took all or none of the points, so the true gaps may be wider than their intervals.`,
  ];

  const cutoff = criticalValue(ERROR_RATE, degrees);
  return {
    verdict: sentences.filter(Boolean).join(" "),
    ratings: order.map((i) => {
      const margin = cutoff * Math.sqrt(covariance[i][i]);
      return {
        agent: agents[i],
        elo: ratings[i],
        low: ratings[i] - margin,
        high: ratings[i] + margin,
      };
    }),
    crossTable: order.map((a) => order.map((b) => (a === b ? null : shareOf(a, b)))),
  };
}

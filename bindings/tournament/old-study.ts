// What the terminal and the report say about a tournament.

import { commandFor, writtenOptions } from "../experiment/setup.js";
import type { Setup } from "../core/game.js";
import type { Table } from "../core/view/sections.js";
import { formatPairs } from "../core/settings.js";
import type { Study } from "../report/study.js";
import { formatNumber, plural } from "../stats/format.js";
import type { Leads } from "./pairings.js";
import type { Standings } from "./old-standings.js";

const whole = (value: number): string => formatNumber(Math.round(value));

export const CROSS_TABLE_NOTE =
  "The numbered columns give the share of the points that each agent took from that one.";

export function crossTable({ ratings, crossTable: shares }: Standings): Table {
  return {
    kind: "table",
    head: ["agent", "Elo", "95% interval", ...ratings.map((_, i) => `${i + 1}`)],
    rows: ratings.map(({ agent, elo, low, high }, i) => [
      `${i + 1}. ${agent}`,
      whole(elo),
      `${whole(low)} to ${whole(high)}`,
      ...shares[i].map((share) => (share === null ? "–" : `${(100 * share).toFixed(1)}%`)),
    ]),
  };
}

/** The first pairing has the tournament's seed. */
export function wholeSetup(pairings: Leads[]): Setup {
  const all = pairings.flatMap(({ setup }) => [...setup.agents, ...setup.opponents!]);
  const agents = [...new Map(all.map((agent) => [agent.label, agent])).values()];
  const episodes = Math.min(...pairings.map(({ count }) => count));
  return { ...pairings[0].setup, agents, opponents: undefined, episodes };
}

export function describeTournament(setup: Setup): string {
  const settings = formatPairs(writtenOptions(setup)).replaceAll(",", ", ");
  const size = `${plural(setup.agents.length, "agent")}, ${plural(setup.episodes, "episode")} for each pairing`;
  return `${setup.game.title}${settings && ` (${settings})`}: ${size}, seed ${setup.seed}`;
}

export function tournamentStudy(pairings: Leads[], standings: Standings): Study {
  const setup = wholeSetup(pairings);
  const rows = standings.ratings.map(({ agent: label, elo, low, high }, i) => ({
    label,
    value: elo,
    interval: [low, high] as [number, number],
    highlighted: i === 0,
  }));
  return {
    title: `${setup.game.title}: a tournament`,
    description: describeTournament(setup),
    verdict: standings.verdict,
    sections: [
      {
        title: "Ratings",
        blocks: [{ kind: "estimates", title: "Elo ratings", axis: "Elo, about a mean of 0", rows }],
      },
      { title: "Cross table", blocks: [CROSS_TABLE_NOTE, crossTable(standings)] },
    ],
    command: commandFor(setup).replace("playout run", "playout tournament"),
    method:
      "In each episode of a pairing, one agent plays once from every seat on the same chances, and the other takes the rest. " +
      "A lead of the whole range of scores is all of the points, and no lead is half of them. " +
      "The ratings fit the Bradley-Terry model, and their intervals come from the spread of each pairing's episodes.",
  };
}

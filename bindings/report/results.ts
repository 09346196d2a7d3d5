// The tables and the chart that answer a run's question, which depends on who played whom.

import type { Setup } from "../core/game.js";
import { THINKING_COLUMNS } from "../core/sides.js";
import type { Estimates, Section, Table } from "../core/view/sections.js";
import { involves } from "../stats/decisions.js";
import { type Measure, ranking } from "../stats/findings.js";
import { formatInterval, formatNumber, formatPercent, plural } from "../stats/format.js";
import { negated } from "../stats/intervals.js";
import type { Balance, League, Pairing, Summary } from "../stats/types.js";
import { crossTable, crossTableNote, isRated, ratingsChart } from "../tournament/study.js";
import { standings, standingsChart } from "./sections.js";
import { standingsTable } from "./tables.js";

/** A wider cross table is no use in a terminal. */
const CROSSED_AGENTS = 16;

const nameOf = ({ by, value }: Balance): string => `${by} ${value}`;

function balanceTable(balance: Balance[]): Table {
  return {
    kind: "table",
    head: ["seat or group", "games", "mean score", "95% interval"],
    rows: balance.map((each) => [
      nameOf(each),
      formatNumber(each.games),
      formatNumber(each.score),
      formatInterval(each.interval),
    ]),
  };
}

function pairingsTable({ pairings, comparisons }: Summary, areTested: boolean): Table {
  function verdictOn({ agent, opponent }: Pairing): string {
    const facts = comparisons.find((each) => involves(each, agent) && involves(each, opponent));
    if (facts?.outcome !== "better") return facts?.exact ? "level" : "can't tell";
    return facts.leader === agent ? "better" : "worse";
  }
  return {
    kind: "table",
    head: [
      "agent",
      "against",
      "wins",
      "draws",
      "losses",
      "points",
      "mean scores",
      ...(areTested ? ["verdict"] : []),
    ],
    rows: pairings!.map((each) => [
      each.agent,
      each.opponent,
      ...[each.wins, each.draws, each.losses].map(formatNumber),
      formatPercent(each.share),
      [each.score, each.opponentScore]
        .map((score) => formatNumber(Number.isNaN(score) ? null : score))
        .join(" : "),
      ...(areTested ? [verdictOn(each)] : []),
    ]),
  };
}

function thinkingTables({ agents }: Summary): Table[] {
  const [mean, longest] = THINKING_COLUMNS;
  if (!(mean in agents[0].measures)) return [];
  const rows = ranking(agents).map(({ agent, measures }) => [
    agent,
    formatNumber(measures[mean]?.mean),
    formatNumber(measures[longest]?.maximum),
  ]);
  return [{ kind: "table", head: ["agent", "mean ms a move", "longest"], rows }];
}

/** One agent was compared with its opponents. */
const isGauntlet = ({ agents, comparisons, pairings }: Summary): boolean =>
  agents.length === 1 && comparisons.length > 0 && pairings !== undefined;

/** For the terminal. */
export function resultBlocks({ game, agents }: Setup, summary: Summary): (Table | string)[] {
  const league = summary as League;
  const crossed = (): (Table | string)[] => {
    const table = crossTable(league);
    if (agents.length <= CROSSED_AGENTS) return [table, crossTableNote(league)];
    const first = (cells: string[]): string[] => cells.slice(0, -agents.length);
    return isRated(summary)
      ? [{ ...table, head: first(table.head), rows: table.rows.map(first) }]
      : [];
  };
  function main(): (Table | string)[] {
    if (summary.balance) return [balanceTable(summary.balance)];
    if (isGauntlet(summary) || (isRated(summary) && agents.length === 2))
      return [pairingsTable(summary, true)];
    if (isRated(summary)) return crossed();
    return [
      standingsTable(summary, game.measures(agents)[0]),
      ...(summary.ratings ? crossed() : []),
    ];
  }
  return [...main(), ...thinkingTables(summary)];
}

/** One agent's lead over each of its opponents. */
function gauntletChart({ agents: [{ agent }], comparisons }: Summary, most: number): Estimates {
  const rows = comparisons.slice(0, most).map(({ leader, trailer, difference, interval }) => ({
    label: `against ${leader === agent ? trailer : leader}`,
    value: leader === agent ? difference : -difference,
    interval: interval && (leader === agent ? interval : negated(interval)),
    highlighted: true,
  }));
  return { kind: "estimates", title: "Against each opponent", axis: `the lead of ${agent}`, rows };
}

/** Of too many, those that are furthest from the seats' mean, on either side. */
function mostUnusual(balance: Balance[], count: number): Balance[] {
  const seats = balance.filter(({ by }) => by === balance[0].by);
  const mean = seats.reduce((sum, { score }) => sum + score, 0) / seats.length;
  const gap = (each: Balance): number =>
    seats.includes(each) ? Number.MAX_VALUE : Math.abs(each.score - mean);
  const kept = balance.toSorted((a, b) => gap(b) - gap(a)).slice(0, count);
  return balance.filter((each) => kept.includes(each));
}

export function resultChart(summary: Summary, measure: Measure, most: number): Estimates[] {
  if (isRated(summary)) return [ratingsChart(summary, summary.ratings!.slice(0, most))];
  if (isGauntlet(summary)) return [gauntletChart(summary, most)];
  if (!summary.balance) return standingsChart(summary, measure, most);
  const rows = mostUnusual(summary.balance, 3 * most).map((each) => ({
    label: nameOf(each),
    value: each.score,
    interval: each.interval,
    highlighted: true,
  }));
  return [{ kind: "estimates", title: "Mean score by seat and group", axis: "mean score", rows }];
}

/** For the report. The first is the main one. */
export function resultSections({ game, agents }: Setup, summary: Summary): Section[] {
  const league = summary as League;
  const byMeans = (): Section => standings(summary, game.measures(agents)[0]);
  const crossed = (title: string): Section => ({
    title,
    blocks: [crossTable(league), crossTableNote(league)],
  });
  const games: Section = {
    title: "Wins, draws and losses",
    folded: agents.length > 4,
    blocks: summary.pairings?.length
      ? [
          pairingsTable(summary, isRated(summary) || isGauntlet(summary)),
          "An agent wins a game by outscoring its opponent.",
        ]
      : [],
  };
  const thinking = { title: "Thinking time", blocks: thinkingTables(summary) };
  if (summary.balance)
    return [{ title: "Balance", blocks: [balanceTable(summary.balance)] }, thinking];
  if (isGauntlet(summary)) return [games, thinking];
  if (!summary.ratings) return [byMeans(), games, thinking];
  if (!isRated(summary)) return [byMeans(), crossed("Cross table"), games, thinking];
  const joined = agents.map(({ label }) => league.ratings.find(({ agent }) => agent === label)!);
  const title = "Ratings in the order of joining";
  const history: Section = {
    title,
    blocks: agents.length > 2 ? [ratingsChart(summary, joined, title)] : [],
  };
  const common = summary.agents[0].episodes;
  if (league.pairings.some(({ episodes }) => episodes > common)) {
    history.blocks.push(
      `Close pairings played on. The mean scores below cover the ${plural(common, "episode")} that all pairings played.`,
    );
  }
  return [crossed("Ratings"), history, games, thinking];
}

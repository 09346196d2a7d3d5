// A user's game's part of the report: seat by seat.

import type { Setup } from "../core/game.js";
import type { Section, Table } from "../core/view/sections.js";
import { type Findings, ranking } from "../stats/findings.js";
import { formatInterval, formatNumber } from "../stats/format.js";
import { seatColumns } from "./seats.js";

/** The scores of a win, a draw and a loss, in the ways that they are commonly written. */
const OUTCOMES = [
  [1, 0.5, 0],
  [1, 0, -1],
];

function outcomesTable(
  { summary, frequencies }: Findings,
  labels: string[],
  columns: string[],
  range: number[],
): Table | undefined {
  const counts = (agent: string): [number, number][][] =>
    columns.map((column) => frequencies(agent, column).counts());
  const values = summary.agents.flatMap(({ agent }) => counts(agent).flat());
  const [low, high] = range;
  const meanings = Number.isFinite(high - low) ? [[high, (low + high) / 2, low]] : OUTCOMES;
  const scores = meanings.find((each) => values.every(([value]) => each.includes(value)));
  if (!scores) return undefined;
  const tally = (seat: [number, number][]): number[] =>
    scores.map((score) =>
      seat.reduce((sum, [value, count]) => sum + (value === score ? count : 0), 0),
    );
  return {
    kind: "table",
    head: ["agent", "wins", "draws", "losses", ...columns.map((_, seat) => `in seat ${seat}`)],
    rows: labels.map((agent) => [
      agent,
      ...tally(counts(agent).flat()).map(formatNumber),
      ...counts(agent).map((seat) => tally(seat).map(formatNumber).join(" – ")),
    ]),
  };
}

export function sections(findings: Findings, { game, agents, opponents }: Setup): Section[] {
  const columns = seatColumns(game.seats!);
  if (!opponents) return [];
  const [score] = game.measures(agents);
  const ranked = ranking(findings.summary.agents);
  const scores: Table = {
    kind: "table",
    head: ["agent", ...columns.map((_, seat) => `seat ${seat}`)],
    rows: ranked.map(({ agent, measures }) => [
      agent,
      ...columns.map(
        (column) =>
          `${formatNumber(measures[column]?.mean)}\n(${formatInterval(measures[column]?.interval)})`,
      ),
    ]),
  };
  const outcomes = outcomesTable(
    findings,
    ranked.map(({ agent }) => agent),
    columns,
    score.range!,
  );
  const against = new Intl.ListFormat("en-GB").format(opponents.map(({ label }) => label));
  return [
    {
      title: "Seat by seat",
      blocks: [
        `In each episode an agent plays once from every seat, on the same chances, against ${against}. These are its mean scores, with their 95% intervals.`,
        scores,
        ...(outcomes ? ["Games won, drawn and lost: in all, and from each seat.", outcomes] : []),
      ],
    },
  ];
}

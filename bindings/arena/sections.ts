// A user's game's part of the report: seat by seat.

import type { Setup } from "../core/game.js";
import { seatColumns } from "../core/sides.js";
import type { Section, Table } from "../core/view/sections.js";
import { type Findings, ranking } from "../stats/findings.js";
import { formatInterval, formatNumber } from "../stats/format.js";

export function sections(findings: Findings, { game }: Setup): Section[] {
  const columns = seatColumns(game.seats!);
  if (columns.length === 0 || findings.summary.balance) return [];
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
  return [
    {
      title: "Seat by seat",
      blocks: [
        "In each episode an agent plays from every seat, on the same chances. These are its mean scores, with their 95% intervals.",
        scores,
      ],
    },
  ];
}

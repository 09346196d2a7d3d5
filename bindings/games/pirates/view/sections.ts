// The pirate game's part of the report: the published study's tables, and what they leave out.

import { type SearchSettings, sharedEngine } from "../kernel/engine.js";
import type { LabelledAgent } from "../../../core/game.js";
import type { Gallery, Section } from "../../../core/view/sections.js";
import type { Findings } from "../../../stats/findings.js";
import {
  formatInterval,
  formatNumber,
  formatProportion,
  formatRatio,
  plural,
} from "../../../stats/format.js";
import { proportion } from "../../../stats/intervals.js";
import type { Comparison } from "../../../stats/types.js";
import { ASTAR, BACKTRACKING, searchOf } from "../agents/built-in.js";
import { parseInput } from "../formats/input.js";
import { SIDE } from "../rules/map.js";
import { picture } from "./picture.js";

const TIME = "nanoseconds";

function outcomes({ summary }: Findings): Section {
  const rows = summary.agents.map(({ agent, episodes, rates, measures }) => {
    const [won, inZone] = [rates.won.count, rates.startsInZone.count];
    const counts = [won, episodes - won, inZone, episodes - won - inZone].map(formatNumber);
    const means = [measures.expanded?.mean, measures.seen?.mean].map(formatNumber);
    return [agent, ...counts, formatProportion(rates.won), ...means];
  });
  const rest = summary.agents.some(({ lost }) => lost > 0) ? "blocked or wrong" : "blocked";
  const head = ["agent", "won", "lost", "of which: in a zone", rest, "share won"];
  return {
    title: "Won, lost and expanded",
    blocks: [
      "Lost maps are counted and not timed. Unlike times, expansions are the same on every machine.",
      { kind: "table", head: [...head, "mean expansions", "mean cells seen"], rows },
    ],
  };
}

function pairRow(
  { leader, trailer, wins, losses, count, ratio }: Comparison,
  findings: Findings,
): string[] {
  const [winner, loser] = wins >= losses ? [leader, trailer] : [trailer, leader];
  const [slow, fast] = [loser, winner].map(
    (agent) => findings.frequencies(agent, TIME).statistics()!.trimmedMean,
  );
  const share = proportion(Math.max(wins, losses), count);
  const ofWinner = (value: number): number => (winner === leader ? value : 1 / value);
  const bounds = ratio!.interval?.map(ofWinner).toSorted((a, b) => a - b);
  const interval = bounds ? `\n(${bounds.map(formatRatio).join(" to ")})` : "";
  return [
    winner,
    loser,
    formatNumber(share.count),
    formatProportion(share),
    `${formatNumber(100 * (slow / fast - 1))}%`,
    formatRatio(ofWinner(ratio!.value)) + interval,
    bounds && bounds[0] > 1 ? "real" : "could be noise",
  ];
}

/** The pairs of searches that differ in one thing at most. */
function mapByMap(findings: Findings, agents: LabelledAgent[]): Section {
  const searches = new Map(agents.map((agent) => [agent.label, searchOf(agent)]));
  const isClose = ({ leader, trailer, ratio }: Comparison): boolean => {
    const [a, b] = [searches.get(leader), searches.get(trailer)];
    const keys = ["algorithm", "spyglass"] as const;
    if (!ratio) return false;
    if (!a || !b) return true;
    if (a.bound !== b.bound) return a.spyglass === b.spyglass;
    return keys.some((key) => a[key] === b[key]);
  };
  const pairs = findings.summary.comparisons.filter(isClose);
  const rows = pairs.map((pair) => pairRow(pair, findings));
  const head = ["winner", "over", "maps", "share", "faster by", "as fast", "lead"];
  const text =
    "The winner is faster on more of the won maps, where equal times count for neither. " +
    "Faster by compares 10% trimmed means; as fast is the geometric mean of the ratio on each map. " +
    "A lead is real if that ratio's 95% interval lies above 1. " +
    "An agent against its own copy (#2) is a control, and should show no lead.";
  return {
    title: "Map by map",
    blocks: rows.length > 0 ? [text, { kind: "table", head, rows }] : [],
  };
}

function timeByLength({ summary, groups }: Findings): Section {
  const points = summary.agents.flatMap(({ agent }) =>
    [...groups(agent, TIME)].flatMap(([moves, times]) => {
      const { mean, interval, count } = times.statistics()!;
      return count >= 10 ? [{ series: agent, x: Number(moves), value: mean, interval }] : [];
    }),
  );
  const title = "Time against path length";
  if (points.length === 0) return { title, blocks: [] };
  return {
    title,
    blocks: [
      "Lengths that at least ten maps have. The band is the 95% interval.",
      {
        kind: "curves",
        title,
        xAxis: "moves",
        yAxis: "mean time in ns",
        logarithmic: true,
        points,
      },
    ],
  };
}

function detours({ summary, frequencies }: Findings, agents: LabelledAgent[]): Section {
  const rows = summary.agents.flatMap(({ agent, measures: { extraMoves } }, i) => {
    if (agents[i].name !== "explorer" || !extraMoves) return [];
    const { mean, interval, count, maximum } = extraMoves;
    const direct = proportion(count - frequencies(agent, "extraMoves").countAtLeast(1), count);
    return [
      [agent, formatNumber(mean), formatInterval(interval), formatProportion(direct), `${maximum}`],
    ];
  });
  const title = "Extra moves";
  if (rows.length === 0) return { title, blocks: [] };
  const walkers = rows.map(([agent]) => agent);
  const verdicts = summary.comparisons
    .filter(({ measure }) => measure === "extraMoves")
    .filter(({ leader, trailer }) => walkers.includes(leader) && walkers.includes(trailer));
  return {
    title,
    blocks: [
      "Moves beyond the shortest path, on won maps. The explorer pays for what it has not seen.",
      { kind: "table", head: ["agent", "mean", "95% interval", "with none", "most"], rows },
      ...verdicts.slice(0, 6).map(({ verdict }) => verdict),
    ],
  };
}

function mistakes({ summary, failures, frequencies }: Findings): Section[] {
  return summary.agents.flatMap(({ agent, episodes }) => {
    // An episode that broke off with an error has no map in its row.
    const drawings = failures(agent)
      .filter(({ mistake }) => mistake)
      .map(({ episode, map, mistake, wrongPath }) => {
        const cells = [...String(wrongPath).matchAll(/(\d),(\d)/g)];
        const path = cells.map(([, row, column]) => SIDE * Number(row) + Number(column));
        const caption = `Episode ${episode}, ${map}: it ${mistake}.`;
        return { caption, svg: picture(parseInput(String(map)).map, path) };
      });
    if (drawings.length === 0) return [];
    const wrong = episodes - frequencies(agent, "correct").countAtLeast(1);
    const rest =
      wrong > drawings.length ? ` These are ${drawings.length} of them; the CSV has all.` : "";
    const text = `It is wrong on ${formatNumber(wrong)} of ${plural(episodes, "map")}.${rest}`;
    return {
      title: `The mistakes of ${agent}`,
      blocks: [text, { kind: "gallery", width: 220, drawings }],
    };
  });
}

const TIE_MAP = "[0,0] [5,5] [2,6] [0,6] [1,7] [4,0]";
const EXAMPLES: [caption: string, map: string, search: SearchSettings][] = [
  ["Impossible: Jack starts in a danger zone.", "[0,0] [1,1] [6,4] [8,3] [7,5] [3,1]", ASTAR],
  ["Impossible: every way is blocked.", "[0,0] [5,6] [7,7] [5,8] [8,8] [6,8]", ASTAR],
  [
    "Out for rum and back: ringed cells are visited twice.",
    "[0,0] [6,6] [4,8] [7,8] [6,8] [8,8]",
    ASTAR,
  ],
  ["A* breaks ties towards the diagonal, and zigzags.", TIE_MAP, ASTAR],
  ["Backtracking breaks them towards the straight step.", TIE_MAP, BACKTRACKING],
];

function examples(): Section {
  const drawings: Gallery["drawings"] = EXAMPLES.map(([caption, text, search]) => {
    const { map } = parseInput(text);
    return { caption, svg: picture(map, sharedEngine().load(map).solve(search).path) };
  });
  return {
    title: "Maps worth a look",
    blocks: [
      "Jack, the ship, must reach the Chest. Red cells are lethal: the skull is Davy Jones, and the " +
        "Kraken dies to rum from Tortuga, the island.",
      { kind: "gallery", width: 220, drawings },
    ],
  };
}

export function sections(findings: Findings, { agents }: { agents: LabelledAgent[] }): Section[] {
  return [
    ...mistakes(findings),
    mapByMap(findings, agents),
    outcomes(findings),
    timeByLength(findings),
    detours(findings, agents),
    examples(),
  ];
}

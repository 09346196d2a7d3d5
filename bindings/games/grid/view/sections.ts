// The grid game's part of the report: where the time goes, and what each search looks at.

import type { Setup } from "../../../core/game.js";
import { MODULE_AGENT } from "../../../agents/kinds.js";
import type { Section } from "../../../core/view/sections.js";
import type { Findings } from "../../../stats/findings.js";
import { formatInterval, formatNumber, plural } from "../../../stats/format.js";
import type { Interval } from "../../../stats/types.js";
import { type Query, watch } from "../search/attempt.js";
import { parsePoint } from "../search/cells.js";
import { type Options, planFor, PREPARED, preparingNote, queryOf } from "../rules/episodes.js";
import { picture } from "./picture.js";
import { describeAttempt, describeQuery } from "./text.js";

const MOST_DRAWINGS = 6;
const LARGEST_DRAWN = 1024 * 1024;
const LEAST_IN_CLASS = 5;

const isDrawn = ({ terrain }: Query): boolean => terrain.width * terrain.height <= LARGEST_DRAWN;

function timeByMap({ summary, groups }: Findings): Section {
  const agents = summary.agents.map(({ agent }) => agent);
  const times = agents.map((agent) => groups(agent, "nanoseconds"));
  const maps = [...new Set(times.flatMap((own) => [...own.keys()]))].toSorted();
  const rows = maps.map((map) => [
    String(map),
    ...times.map((own) => {
      const { mean, interval } = own.get(map)?.statistics() ?? {};
      if (mean === undefined) return "–";
      const range = interval && formatInterval([interval[0] / 1000, interval[1] / 1000]);
      return formatNumber(mean / 1000) + (range ? `\n(${range})` : "");
    }),
  ]);
  const text =
    "Mean microseconds a query, with the 95% interval. " +
    "A search that ran out of its budget is not timed, which flatters its mean.";
  return {
    title: "Map by map",
    blocks: maps.length > 1 ? [text, { kind: "table", head: ["map", ...agents], rows }] : [],
  };
}

function workByLength({ summary, groups }: Findings): Section {
  const points = summary.agents.flatMap(({ agent }) =>
    [...groups(agent, "expanded")].flatMap(([length, counts]) => {
      const { mean = 0, interval = null, count = 0 } = counts.statistics() ?? {};
      // No search expands less than one node, and the axis is logarithmic.
      const band: Interval | null = interval && [Math.max(1, interval[0]), interval[1]];
      const point = { series: agent, x: Number(length), value: mean, interval: band };
      return count >= LEAST_IN_CLASS && mean > 0 ? [point] : [];
    }),
  );
  const title = "Expansions against path length";
  if (new Set(points.map(({ x }) => x)).size < 2) return { title, blocks: [] };
  return {
    title,
    blocks: [
      "Queries are grouped by the power of two nearest to their length, and the band is the 95% " +
        "interval. Unlike times, expansions are the same on every machine.",
      {
        kind: "curves",
        title,
        xAxis: "path length",
        yAxis: "mean expansions",
        logarithmic: true,
        logarithmicX: true,
        points: points.toSorted((a, b) => a.x - b.x),
      },
    ],
  };
}

function oneQuery({ extremes }: Findings, setup: Setup<Options>): Section {
  const title = "What each search looks at";
  const searches = setup.agents.filter(({ name }) => name !== MODULE_AGENT && name !== PREPARED);
  if (searches.length === 0) return { title, blocks: [] };
  // Beside a user's agent, episodes are not ranked by their time.
  const slowest = searches.length === setup.agents.length && extremes(searches[0].label)?.worst;
  const query = queryOf(setup, slowest ? slowest.episode : 0);
  if (!isDrawn(query)) return { title, blocks: [] };
  const drawings = searches.slice(0, MOST_DRAWINGS).map((agent) => {
    const result = watch(query, planFor(setup.options, agent));
    const caption = `${agent.label}: ${describeAttempt(result)}.`;
    return { caption, svg: picture(query, result.turns, result.visited) };
  });
  const why = slowest ? `, on which ${searches[0].label} took longest` : "";
  return {
    title,
    blocks: [
      `Episode ${query.episode}${why}: from ${describeQuery(query)}. ` +
        "The start is green, and blue cells were expanded.",
      { kind: "gallery", width: 280, drawings },
    ],
  };
}

function mistakes({ failures, frequencies }: Findings, setup: Setup<Options>): Section[] {
  return setup.agents.flatMap(({ label }) => {
    const rows = failures(label).slice(0, MOST_DRAWINGS);
    if (rows.length === 0) return [];
    const drawings = rows.flatMap(({ episode, mistake, wrongPath }) => {
      const query = queryOf(setup, episode);
      const path = (String(wrongPath).match(/\S+/g) ?? []).map((cell) =>
        parsePoint("a cell", cell),
      );
      const caption = `Episode ${episode}, from ${describeQuery(query)}: it ${mistake}.`;
      return isDrawn(query) ? [{ caption, svg: picture(query, path) }] : [];
    });
    const wrong = setup.episodes - frequencies(label, "optimal").countAtLeast(1);
    const rest = wrong > drawings.length ? " The CSV has every mistake." : "";
    const text = `It is wrong in ${formatNumber(wrong)} of ${plural(setup.episodes, "episode")}.${rest}`;
    return {
      title: `The mistakes of ${label}`,
      blocks: [text, { kind: "gallery", width: 280, drawings }],
    };
  });
}

function preparing(setup: Setup<Options>): Section {
  const note = preparingNote(setup);
  return { title: "Preparing", blocks: note ? [`${note[0].toUpperCase()}${note.slice(1)}.`] : [] };
}

export function sections(findings: Findings, setup: Setup<Options>): Section[] {
  return [
    ...mistakes(findings, setup),
    preparing(setup),
    timeByMap(findings),
    workByLength(findings),
    oneQuery(findings, setup),
  ];
}

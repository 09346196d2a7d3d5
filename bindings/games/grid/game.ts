import * as z from "zod/mini";
import { CORNERS } from "./kernel/engine.js";
import { columnsByAgent, type Row, withRecord } from "../../core/columns.js";
import { type Game, RECORD, type Shard, type Step } from "../../core/game.js";
import { moduleAgent } from "../../agents/kinds.js";
import { hasModule, timeMeasure } from "../../agents/timed.js";
import { fileSetting, oneOf, setting, wholeNumber } from "../../core/settings.js";
import { inTurns, timeJobs } from "../../agents/stopwatch.js";
import type { Measure } from "../../stats/findings.js";
import { formatPlace, pointOf } from "./search/attempt.js";
import { MAX_SIDE } from "./search/cells.js";
import { pathfinderOf, type TimedPathfinder } from "./agents/pathfinders.js";
import {
  notesOf,
  type Options,
  PREPARED,
  type EpisodeQuery,
  queryOf,
  scenarioOf,
} from "./rules/episodes.js";
import { LANDSCAPES } from "./rules/landscapes.js";
import type { Attempt } from "./search/attempt.js";
import { MAX_BUDGET } from "./search/plan.js";
import { checkerOf } from "./rules/check.js";
import { SCENARIO_ENDING } from "./formats/scenario.js";
import { describeAttempt, describeQuery } from "./view/text.js";

const COLUMNS = {
  map: "text",
  start: "text",
  goal: "text",
  optimal: "boolean",
  length: "float64",
  expanded: "float64",
  nanoseconds: "float64",
  outOfBudget: "boolean",
  lengthClass: "uint32",
  mistake: "text",
  wrongPath: "text",
} as const;

/** Of a wrong path, enough to draw. */
const KEPT_TURNS = 1000;

const OPTIMAL: Measure = {
  column: "optimal",
  label: "share of shortest paths",
  better: "higher",
  passOrFail: true,
};
const COUNTS: Measure[] = [
  {
    column: "expanded",
    label: "number of expansions",
    better: "lower",
    range: [0, Infinity],
    logarithmic: true,
    by: "lengthClass",
  },
  { column: "length", label: "path length", range: [0, Infinity], modeDigits: 2 },
];

/** Rough nanoseconds for each cell of the map, counting the repeats that timing takes. */
const COSTS: Record<string, number> = {
  jps: 40,
  [PREPARED]: 3000,
  astar: 60,
  dijkstra: 120,
  backtracking: 10_000,
  module: 2000,
};
const SCENARIO_SIDE = 400;

/** A row for each agent. An illegal path, or a search out of budget, is not timed. */
async function playEpisode(
  query: EpisodeQuery,
  { options, recording }: Shard<Options>,
  pathfinders: TimedPathfinder[],
): Promise<Row<typeof COLUMNS>[]> {
  const { shortest, mistakeOf } = checkerOf(query, options);
  const answers = await inTurns(pathfinders, (pathfinder) => pathfinder(query));
  const jobs = answers.flatMap(({ result, job }) =>
    result.outOfBudget || result.illegal ? [] : job,
  );
  const times = await timeJobs(jobs);
  return answers.map(({ result, job }) => {
    const mistake = mistakeOf(result);
    return {
      map: query.map,
      start: formatPlace(query.start),
      goal: formatPlace(query.goal),
      optimal: !mistake,
      length: result.length,
      expanded: result.expanded,
      nanoseconds: times[jobs.indexOf(job)] ?? NaN,
      outOfBudget: result.outOfBudget,
      lengthClass: 2 ** Math.round(Math.log2(shortest || 1)),
      mistake,
      wrongPath: mistake && result.turns.slice(0, KEPT_TURNS).join(" "),
      [RECORD]: recording && JSON.stringify(result),
    };
  });
}

/** JSON has null for NaN. */
const readAttempt = (record: string): Attempt => JSON.parse(record, (_, value) => value ?? NaN);

const fourOrEight = z.literal([4, 8], { error: "4 or 8" });

export const game: Game<Options> = {
  name: "grid",
  title: "Pathfinding on grids",
  rules: 1,
  options: {
    scenario: fileSetting(SCENARIO_ENDING, "Moving AI scenarios; by default maps are generated"),
    landscape: setting(oneOf("mixed", ...LANDSCAPES), "mixed", "The kind of generated map"),
    size: setting(wholeNumber(8, MAX_SIDE), 128, "The side of a generated map"),
    neighbours: setting(fourOrEight, 8, "The cells that a step can reach"),
    corners: setting(oneOf(...CORNERS), "avoid", "Whether a diagonal step may pass walls"),
  },
  agents: {
    jps: { description: "Jump point search", parameters: {} },
    astar: { description: "A* with the octile or Manhattan distance", parameters: {} },
    dijkstra: { description: "Dijkstra's algorithm", parameters: {} },
    backtracking: {
      description: "Depth-first search with a bound",
      parameters: { budget: setting(wholeNumber(1, MAX_BUDGET), 1e6, "The most expansions") },
    },
    [PREPARED]: {
      description: "A contraction hierarchy, built once for each map; building is not timed",
      parameters: {},
    },
    module: moduleAgent("Your own pathfinder, checked for legal and shortest paths"),
  },
  defaults: { agents: ["jps", "astar", "dijkstra"], episodes: 400 },
  columns: COLUMNS,
  clock: "nanoseconds",
  failures: ["outOfBudget", "mistake"],
  rates: [
    { name: "optimal", label: "optimal", column: "optimal", atLeast: 1 },
    { name: "outOfBudget", label: "out of budget", column: "outOfBudget", atLeast: 1 },
  ],

  /** A user's pathfinder must first be right. */
  measures: (agents) => [
    ...(hasModule(agents) ? [OPTIMAL] : []),
    timeMeasure(agents, "map"),
    ...COUNTS,
  ],

  levels: (setup) =>
    setup.options.scenario ? { count: scenarioOf(setup).length, noun: "problem" } : undefined,

  check: notesOf,

  secondsPerEpisode: ({ scenario, size }, { name }) => {
    // A scenario's queries share their map, and so its preparing.
    const cost = COSTS[scenario && name === PREPARED ? "jps" : name];
    return 2e-4 + 1e-9 * cost * (scenario ? SCENARIO_SIDE : size) ** 2;
  },

  async play(shard) {
    const pathfinders = shard.agents.map((agent) => pathfinderOf(shard, agent));
    const rows: Row<typeof COLUMNS>[][] = [];
    for (let episode = shard.start; episode < shard.end; episode++) {
      rows.push(await playEpisode(queryOf(shard, episode), shard, pathfinders));
    }
    return columnsByAgent(
      withRecord(COLUMNS, shard),
      shard,
      (episode) => rows[episode - shard.start],
    );
  },

  async replay({ agent, episode, record, ...settings }) {
    const query = queryOf(settings, episode);
    const result: Attempt = record
      ? readAttempt(record)
      : (await pathfinderOf(settings, agent)(query)).result;
    const text = `From ${describeQuery(query)}: ${describeAttempt(result)}.`;
    const steps: Step[] = [
      { text, data: { cell: pointOf(query.start) } },
      ...result.turns.slice(1).map((cell) => ({ text: `To ${cell}`, data: { cell } })),
    ];
    const mistake = checkerOf(query, settings.options).mistakeOf(result);
    if (mistake)
      steps.push({ text: `Wrong from ${describeQuery(query)}: it ${mistake}.`, data: { mistake } });
    return steps;
  },

  report: () => import("./view/sections.js"),
};

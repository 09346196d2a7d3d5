import * as z from "zod/mini";
import { CORNERS } from "./kernel/engine.js";
import { columnsByAgent, type Row } from "../../game/columns.js";
import type { Game, Step } from "../../game/game.js";
import { MODULE_AGENT, moduleAgent } from "../../agents/modules.js";
import { fileSetting, oneOf, setting, wholeNumber } from "../../game/settings.js";
import { timeInterleaved } from "../../game/stopwatch.js";
import type { Measure } from "../../stats/findings.js";
import { plural } from "../../stats/format.js";
import { formatPlace, pointOf } from "./search/attempt.js";
import { MAX_SIDE } from "./search/cells.js";
import { type Contestant, contestantOf } from "./agents/contestants.js";
import { type Options, type Round, roundOf, scenarioOf } from "./rules/episodes.js";
import { LANDSCAPES } from "./rules/landscapes.js";
import { MAX_BUDGET } from "./search/plan.js";
import { refereeOf } from "./rules/referee.js";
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
const MEASURES: Measure[] = [
  {
    column: "nanoseconds",
    label: "time in ns",
    better: "lower",
    time: true,
    modeDigits: 2,
    logarithmic: true,
    by: "map",
  },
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
  astar: 60,
  dijkstra: 120,
  backtracking: 10_000,
  module: 2000,
};
const SCENARIO_SIDE = 400;

/** A row for each contestant. An illegal path, or a search out of budget, is not timed. */
function playRound(
  round: Round,
  options: Options,
  contestants: Contestant[],
): Row<typeof COLUMNS>[] {
  const { shortest, mistakeOf } = refereeOf(round, options);
  const attempts = contestants.map((contestant) => contestant.attempt(round));
  const timed = contestants.filter((_, i) => !attempts[i].outOfBudget && !attempts[i].foul);
  const times = timeInterleaved(timed.map((contestant) => contestant.job(round)));
  return attempts.map((result, i) => {
    const mistake = mistakeOf(result);
    return {
      map: round.map,
      start: formatPlace(round.start),
      goal: formatPlace(round.goal),
      optimal: !mistake,
      length: result.length,
      expanded: result.expanded,
      nanoseconds: times[timed.indexOf(contestants[i])] ?? NaN,
      outOfBudget: result.outOfBudget,
      lengthClass: 2 ** Math.round(Math.log2(shortest || 1)),
      mistake,
      wrongPath: mistake && result.turns.slice(0, KEPT_TURNS).join(" "),
    };
  });
}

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
    module: moduleAgent("Your own pathfinder, checked for legal and shortest paths"),
  },
  defaults: { agents: ["jps", "astar", "dijkstra"], episodes: 400 },
  columns: COLUMNS,
  clock: "nanoseconds",
  rates: [
    { name: "optimal", label: "optimal", column: "optimal", atLeast: 1 },
    { name: "outOfBudget", label: "out of budget", column: "outOfBudget", atLeast: 1 },
  ],

  /** A user's pathfinder must first be right. */
  measures: (agents) =>
    agents.some(({ name }) => name === MODULE_AGENT) ? [OPTIMAL, ...MEASURES] : MEASURES,

  check(setup) {
    const count = setup.options.scenario ? scenarioOf(setup).length : Infinity;
    if (setup.episodes <= count) return [];
    const episodes = plural(setup.episodes, "episode");
    return [`${episodes} repeat the scenario's ${count} queries, which makes intervals too narrow`];
  },

  secondsPerEpisode: ({ scenario, size }, { name }) =>
    2e-4 + 1e-9 * COSTS[name] * (scenario ? SCENARIO_SIDE : size) ** 2,

  async play(shard) {
    const contestants: Contestant[] = [];
    for (const agent of shard.agents) contestants.push(await contestantOf(shard, agent));
    return columnsByAgent(COLUMNS, shard, (episode) =>
      playRound(roundOf(shard, episode), shard.options, contestants),
    );
  },

  async replay({ agent, episode, ...course }) {
    const round = roundOf(course, episode);
    const result = (await contestantOf(course, agent)).attempt(round);
    const text = `From ${describeQuery(round)}: ${describeAttempt(result)}.`;
    const steps: Step[] = [
      { text, data: { cell: pointOf(round.start) } },
      ...result.turns.slice(1).map((cell) => ({ text: `To ${cell}`, data: { cell } })),
    ];
    const mistake = refereeOf(round, course.options).mistakeOf(result);
    if (mistake)
      steps.push({ text: `Wrong from ${describeQuery(round)}: it ${mistake}.`, data: { mistake } });
    return steps;
  },

  report: () => import("./view/sections.js"),
};

import { sharedEngine } from "./kernel/engine.js";
import { columnsByAgent, type Row, withRecord } from "../../core/columns.js";
import { type Game, RECORD, type Shard, type Step } from "../../core/game.js";
import { hasModule, timeMeasure } from "../../agents/timed.js";
import { oneOf, setting } from "../../core/settings.js";
import { inTurns, timeJobs } from "../../agents/stopwatch.js";
import type { Measure } from "../../stats/findings.js";
import { agents, ASTAR, searchOf } from "./agents/built-in.js";
import { tasks } from "./rules/census.js";
import { type EpisodeMap, solveMap } from "./agents/solvers.js";
import { columnOf, dangerAt, formatCell, formatMap, JACK, rowOf } from "./rules/map.js";
import { describeLoss, drawText } from "./view/text.js";

type Options = { filter: "none" | "published" };

const COLUMNS = {
  map: "text",
  won: "boolean",
  moves: "float64",
  expanded: "float64",
  seen: "float64",
  nanoseconds: "float64",
  extraMoves: "float64",
  startsInZone: "boolean",
  correct: "boolean",
  mistake: "text",
  wrongPath: "text",
} as const;

const EXTRA_MOVES: Measure = {
  column: "extraMoves",
  label: "number of extra moves",
  range: [0, Infinity],
  better: "lower",
};
const CORRECT: Measure = {
  column: "correct",
  label: "share of right answers",
  better: "higher",
  passOrFail: true,
};
const COUNTS: Measure[] = [
  { column: "expanded", label: "number of expansions", better: "lower", range: [0, Infinity] },
  { column: "seen", label: "number of cells seen", range: [0, 81] },
  { column: "moves", label: "number of moves", range: [0, Infinity] },
];

function mapOf({ filter }: Options, seed: number, episode: number): EpisodeMap {
  const map = sharedEngine().generate(seed, episode, filter === "published");
  return { map, episode, shortest: sharedEngine().load(map).solve(ASTAR).path.length };
}

/** A row for each agent. Lost maps are counted and not timed. */
async function playEpisode(shard: Shard<Options>, episode: number): Promise<Row<typeof COLUMNS>[]> {
  const current = mapOf(shard.options, shard.seed, episode);
  const { map, shortest } = current;
  const answers = await inTurns(shard.agents, (agent) => solveMap(shard, agent, current));
  const jobs = answers.flatMap(({ won, job }) => (won && job) || []);
  const times = await timeJobs(jobs);
  return answers.map(({ won, path, expanded, seen, mistake = "", job }) => ({
    map: formatMap(map),
    won,
    moves: won ? path.length - 1 : NaN,
    expanded,
    seen,
    nanoseconds: times[jobs.indexOf(job!)] ?? NaN,
    extraMoves: won ? path.length - shortest : NaN,
    startsInZone: dangerAt(map, JACK) !== undefined,
    correct: !mistake,
    mistake,
    wrongPath: mistake && path.map(formatCell).join(" "),
    [RECORD]: shard.recording && JSON.stringify({ won, path: [...path], mistake }),
  }));
}

export const game: Game<Options> = {
  name: "pirates",
  title: "The pirate game",
  rules: 1,
  options: {
    filter: setting(oneOf("none", "published"), "none", "published keeps that study's longer maps"),
  },
  agents,
  defaults: { agents: ["astar", "backtracking"], episodes: 1000 },
  columns: COLUMNS,
  clock: "nanoseconds",
  failures: ["mistake"],
  rates: [
    { name: "won", label: "won", column: "won", atLeast: 1 },
    { name: "startsInZone", label: "started in a zone", column: "startsInZone", atLeast: 1 },
  ],
  tasks,

  /** Time decides between searches, and detours between walkers. A user's solver must first be right. */
  measures(agents) {
    const time = timeMeasure(agents, "moves");
    if (hasModule(agents)) return [CORRECT, time, EXTRA_MOVES, ...COUNTS];
    const timed = agents.filter(searchOf).length;
    const byTime = timed >= Math.min(2, agents.length);
    return [...(byTime ? [time, EXTRA_MOVES] : [EXTRA_MOVES, time]), ...COUNTS];
  },

  secondsPerEpisode: (_, { name }) => (name === "backtracking" ? 5e-4 : 2e-4),

  async play(shard) {
    const rows: Row<typeof COLUMNS>[][] = [];
    for (let i = shard.start; i < shard.end; i++) rows.push(await playEpisode(shard, i));
    return columnsByAgent(
      withRecord(COLUMNS, shard),
      shard,
      (episode) => rows[episode - shard.start],
    );
  },

  async replay({ options, agent, seed, episode, inputs, record }) {
    const current = mapOf(options, seed, episode);
    const { map } = current;
    const { won, path, mistake }: Awaited<ReturnType<typeof solveMap>> = record
      ? JSON.parse(record)
      : await solveMap({ seed, inputs }, agent, current);
    const loss = won ? "" : `\nLost: ${describeLoss(map)}.`;
    const outcome = mistake ? `\nWrong on ${formatMap(map)}: it ${mistake}.` : loss;
    const cells = path.length > 0 ? path : [JACK];
    return cells.map((cell, i): Step => {
      const title = i === 0 ? `Start: ${formatMap(map)}` : `Move ${i}: to ${formatCell(cell)}`;
      const ending = i === cells.length - 1 ? outcome : "";
      const text = `${title}\n${drawText(map, cells.slice(0, i + 1))}${ending}`;
      return { text, data: { cell: [rowOf(cell), columnOf(cell)] } };
    });
  },

  report: () => import("./view/sections.js"),
};

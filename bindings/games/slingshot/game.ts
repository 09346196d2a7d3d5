import { loadPhysics } from "./kernel/physics.js";
import { columnsOf, type Row, withRecord } from "../../core/columns.js";
import { InputError } from "../../core/errors.js";
import { type Game, RECORD } from "../../core/game.js";
import { moduleAgent } from "../../agents/kinds.js";
import { fileSetting } from "../../core/settings.js";
import { AGENTS, MODEL_FILES, modelFor, storedCheckpoint } from "./agents/built-in.js";
import { playEpisode, type PlayedEpisode, levelsOf, type Options } from "./agents/episode.js";
import { formatShots } from "./formats/shots.js";
import { RULES } from "./rules/catalogue.js";
import { narrate } from "./view/narrate.js";
import { starsOf } from "./rules/score.js";
import { budget, sizes } from "./rules/settings.js";
import { record } from "./rules/simulation.js";
import { tasks } from "./tasks.js";

const COLUMNS = {
  level: "text",
  won: "boolean",
  score: "uint32",
  stars: "uint32",
  birdsUsed: "uint32",
  simulatedShots: "uint32",
  phase: "text",
  shots: "text",
  history: "text",
} as const;

function rowOf({
  name,
  last,
  shots,
  checkpoint,
  simulatedShots,
}: PlayedEpisode): Row<typeof COLUMNS> {
  return {
    level: name,
    won: last.status === "won",
    score: last.score,
    stars: starsOf(last),
    birdsUsed: shots.length,
    simulatedShots,
    phase: checkpoint?.best.phase ?? "",
    shots: formatShots(shots),
    history: checkpoint?.history.map((pair) => pair.join(":")).join(" ") ?? "",
  };
}

export const game: Game<Options> = {
  name: "slingshot",
  title: "The slingshot game",
  rules: RULES,
  options: {
    levels: fileSetting(".xml", "Science Birds files or folders; by default the 21 bundled levels"),
    sizes,
    researchLevels: fileSetting(".xml", "Files or folders to play at research sizes, as well"),
  },
  agents: { ...AGENTS, module: moduleAgent("Your own agent", { shots: budget }) },
  defaults: { agents: ["naive", "learner:shots=200"], episodes: 21 },
  columns: COLUMNS,
  rates: [
    { name: "won", label: "won", column: "won", atLeast: 1 },
    { name: "threeStars", label: "three stars", column: "stars", atLeast: 3 },
  ],
  tasks,

  measures: () => [
    { column: "score", label: "score", better: "higher", by: "level", range: [0, Infinity] },
    { column: "stars", label: "number of stars", better: "higher", by: "level", range: [0, 3] },
    { column: "birdsUsed", label: "number of birds used", range: [0, Infinity] },
    { column: "simulatedShots", label: "number of simulated shots", range: [0, Infinity] },
  ],

  levels: ({ options, inputs }) => ({
    count: levelsOf(options, inputs).levels.length,
    noun: "level",
  }),

  check({ options, inputs, agents, episodes }) {
    const { levels, warnings } = levelsOf(options, inputs);
    if (levels.length === 0) throw new InputError(`no level can be played: ${warnings[0]}`);
    for (const agent of agents) {
      if (agent.name in MODEL_FILES) modelFor(agent, inputs);
      if (!agent.parameters.knowledge) continue;
      for (const level of levels.slice(0, episodes)) storedCheckpoint(agent, level, inputs);
    }
    if (episodes % levels.length === 0) return warnings;
    const uneven =
      episodes < levels.length
        ? `an episode is one level, so only the first ${episodes} of ${levels.length} are played`
        : `the ${levels.length} levels count unequally: ${episodes} episodes is no multiple of that`;
    return [...warnings, uneven];
  },

  secondsPerEpisode: (_, { parameters: { shots, knowledge } }) =>
    shots && !knowledge ? 0.004 * Number(shots) : 0.03,

  async play(shard) {
    const { agents, start, end, ...rest } = shard;
    const results = [];
    for (const agent of agents) {
      const rows = [];
      for (let episode = start; episode < end; episode++) {
        const played = await playEpisode({ ...rest, agent, episode });
        rows.push({ ...rowOf(played), [RECORD]: JSON.stringify(played.shots) });
      }
      results.push(columnsOf(withRecord(COLUMNS, shard), rows));
    }
    return results;
  },

  async replay(episode) {
    const { first, shots } = await playEpisode(episode);
    return narrate(record(await loadPhysics(), first, shots).states, shots);
  },

  report: () => import("./view/sections.js"),
};

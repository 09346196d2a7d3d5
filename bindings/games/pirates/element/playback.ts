// What an agent does on a map, as a scene for each step.

import { type Expansion, type SearchSettings, sharedEngine } from "../kernel/engine.js";
import type { LabelledAgent } from "../../../core/game.js";
import { searchOf } from "../agents/built-in.js";
import { CELLS, dangerAt, JACK, type PirateMap, shows, GameState } from "../rules/map.js";
import { solutionOf } from "../rules/solution.js";
import { describeLoss } from "../view/text.js";
import { walk } from "../agents/walk.js";
import { formatNumber, plural } from "../../../stats/format.js";
import type { Result } from "./types.js";

export interface Scene {
  jack: number;
  path: number[];
  krakenDead: boolean;
  /** For each cell, how often it has been expanded. */
  expansions?: number[];
  /** The cell that is being expanded. */
  current?: number;
  fog?: Set<number>;
  figure: string;
  caption: string;
}

export interface Playback {
  title: string;
  result: Result;
  /** Whether its steps are Jack's own moves. */
  walks: boolean;
  steps: number;
  /** From `steps` on, the outcome. */
  scene(step: number): Scene;
}

const TITLES: Partial<Record<string, string>> = {
  astar: "A*",
  backtracking: "Backtracking",
  explorer: "Explorer",
};

const LEGS: Record<Expansion["leg"], string> = {
  direct: "Looking straight for the Chest",
  toTortuga: "Looking for Tortuga",
  fromTortuga: "From Tortuga to the Chest",
};

function titleOf({ name, label }: LabelledAgent): string {
  const parameters = label.slice(name.length).replace(/[:,]/g, ", ").replaceAll("=true", "");
  return (TITLES[name] ?? name) + parameters.replaceAll("=", " ");
}

function follow(map: PirateMap, path: number[]): GameState {
  const state = new GameState(map);
  for (const cell of path.slice(1)) state.enter(cell);
  return state;
}

function outcome(map: PirateMap, { moves }: Result): string {
  return moves === null ? `Lost: ${describeLoss(map)}` : `Won in ${plural(moves, "move")}`;
}

function searchPlayback(map: PirateMap, agent: LabelledAgent, search: SearchSettings): Playback {
  const engine = sharedEngine().load(map);
  const [answer, trace] = [engine.solve(search), engine.trace(search)];
  const result = { agent: agent.label, ...solutionOf(map, answer) };
  // One step more than the expansions, so that the last of them is seen before the path is.
  const steps = trace.length + 1;
  const scene = (step: number): Scene => {
    const done = trace.slice(0, step);
    const expansions = CELLS.map(() => 0);
    for (const { cell } of done) expansions[cell]++;
    const shown = { jack: JACK, expansions, figure: `${formatNumber(done.length)} expanded` };
    if (step >= steps) {
      const { krakenDead } = follow(map, answer.path);
      return { ...shown, path: answer.path, krakenDead, caption: outcome(map, result) };
    }
    const { cell, leg = "direct", krakenDead = false } = done.at(-1) ?? {};
    return { ...shown, path: [], current: cell, krakenDead, caption: LEGS[leg] };
  };
  return { title: titleOf(agent), result, walks: false, steps, scene };
}

function walkPlayback(map: PirateMap, agent: LabelledAgent, spyglass: number): Playback {
  const walked = walk(map, spyglass);
  const result = {
    agent: agent.label,
    ...solutionOf(map, walked),
    ...(!walked.won && {
      won: false,
      moves: null,
      loss: solutionOf(map, { ...walked, path: [] }).loss,
    }),
  };
  const steps = walked.path.length - 1;
  const scene = (step: number): Scene => {
    const { path, cell, rum, krakenDead } = follow(map, walked.path.slice(0, step + 1));
    // He does not look around where the walk ends, on the Chest or in a danger zone.
    const viewpoints = dangerAt(map, JACK) ? [] : path.filter((from) => from !== map.chest);
    const fog = new Set(CELLS.filter((c) => !viewpoints.some((from) => shows(spyglass, from, c))));
    const news = krakenDead ? ", the Kraken is dead" : rum ? ", with rum" : "";
    const caption = step >= steps ? outcome(map, result) : plural(step, "move") + news;
    return {
      jack: cell,
      path,
      krakenDead,
      fog,
      caption,
      figure: `${CELLS.length - fog.size} seen`,
    };
  };
  return { title: titleOf(agent), result, walks: true, steps, scene };
}

/** `spyglass` is the input's own, for an agent that names none. */
export function playbackOf(map: PirateMap, agent: LabelledAgent, spyglass?: number): Playback {
  const parameters = { ...agent.parameters };
  if (spyglass && !agent.label.includes("spyglass")) parameters.spyglass = spyglass;
  const search = searchOf({ name: agent.name, parameters });
  return search
    ? searchPlayback(map, agent, search)
    : walkPlayback(map, agent, +parameters.spyglass);
}

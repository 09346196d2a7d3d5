// The report's learning curves: of the searches on each level, and of the learned agents' training.

import type { Setup } from "../../../core/game.js";
import type { Section } from "../../../core/view/sections.js";
import type { Findings } from "../../../stats/findings.js";
import { proportion } from "../../../stats/intervals.js";
import { modelFor } from "../agents/built-in.js";
import type { Options } from "../agents/episode.js";
import type { LearnedAgent } from "../agents/model-file.js";
import type { NamedLevel } from "../rules/levels.js";

/** A curve is drawn at no more than about this many places. */
const MOMENTS = 60;

export function searchCurves({ summary, extremes }: Findings, levels: NamedLevel[]): Section {
  const points = summary.agents.flatMap(({ agent: series }) => {
    const histories = levels.map(({ name }) =>
      (String(extremes(series, name)?.best.history ?? "").match(/\S+/g) ?? []).map((pair) =>
        pair.split(":").map(Number),
      ),
    );
    const last = histories.reduce((most, history) => Math.max(most, history.at(-1)?.[0] ?? 0), 0);
    const moments = Array.from({ length: MOMENTS + 1 }, (_, i) =>
      Math.round(last ** (i / MOMENTS)),
    );
    const totalAt = (x: number): number =>
      histories.reduce(
        (sum, history) => sum + (history.findLast(([tried]) => tried <= x)?.[1] ?? 0),
        0,
      );
    return [...new Set(last > 0 ? moments : [])].map((x) => ({
      series,
      x,
      value: totalAt(x),
      interval: null,
    }));
  });
  const title = "Best score against shots tried";
  if (points.length === 0) return { title, blocks: [] };
  const axes = { xAxis: "shots tried on each level", yAxis: "total score", logarithmicX: true };
  return {
    title,
    blocks: [
      "The best scores so far, summed over the levels, in each level's best episode. A line ends at its last gain.",
      { kind: "curves", title, ...axes, points },
    ],
  };
}

const TRAINING = {
  qlearner: {
    title: "How the Q-learner was trained",
    xAxis: "generated levels played",
    text: "Each generated level was first played with no exploring, before anything was learned from it.",
  },
  predictor: {
    title: "How the predictor was trained",
    xAxis: "generated levels labelled",
    text: "Each point is a model fitted to that many levels. All played the same further levels, which trained none.",
  },
};

export function trainingCurves({ agents, inputs }: Setup<Options>, learned: LearnedAgent): Section {
  const { title, xAxis, text } = TRAINING[learned];
  const points = agents
    .filter(({ name }) => name === learned)
    .flatMap((agent) =>
      modelFor(agent, inputs).curve.map(({ levels, won, of }) => {
        const [low, high] = proportion(won, of).interval;
        const interval: [number, number] = [100 * low, 100 * high];
        return { series: agent.label, x: levels, value: (100 * won) / of, interval };
      }),
    );
  if (points.length === 0) return { title, blocks: [] };
  const axes = { xAxis, yAxis: "won, %", logarithmicX: true };
  return {
    title,
    blocks: [text, { kind: "curves", title, ...axes, points }],
  };
}

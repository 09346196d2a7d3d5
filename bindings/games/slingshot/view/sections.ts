// The slingshot game's part of the report: level by level.

import { loadPhysics } from "../kernel/physics.js";
import { yieldToEventLoop } from "../../../core/event-loop.js";
import type { Setup } from "../../../core/game.js";
import type { Section } from "../../../core/view/sections.js";
import type { EpisodeRow, Findings } from "../../../stats/findings.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { levelsOf, type Options } from "../agents/episode.js";
import { parseShots } from "../formats/shots.js";
import { type LevelMeans, meansByLevel } from "./by-level.js";
import { searchCurves, trainingCurves } from "./curves.js";
import type { SizedLevel } from "../rules/levels.js";
import { folded, passRates } from "./pass-rates.js";
import { picture } from "./picture.js";
import { firstState, record } from "../rules/simulation.js";

const MAX_DRAWINGS = 100;

const stars = (count: number): string => "★".repeat(count) + "☆".repeat(3 - count);

function byLevel(
  { summary, extremes }: Findings,
  levels: SizedLevel[],
  means: LevelMeans[][],
): Section {
  const agents = summary.agents.map(({ agent }) => agent);
  const total = (among: LevelMeans[]): string => {
    const sum = (key: keyof LevelMeans): number => among.reduce((all, each) => all + each[key], 0);
    return `${formatNumber(Math.round(sum("score")))}  ${sum("stars").toFixed(1)}★`;
  };
  const cell = (agent: string, { name }: SizedLevel, own: LevelMeans): string => {
    const best = own.won > 0 && extremes(agent, name)!.best;
    return `${total([own])}\n${best ? best.phase || `best ${formatNumber(+best.score)}` : "not won"}`;
  };
  return {
    title: "Level by level",
    blocks: [
      "Each agent's mean score and stars. Below them is the phase that found its best play or, if it has no phases, that play's score.",
      {
        kind: "table",
        head: ["level", ...agents.map(folded)],
        rows: [
          ...levels.map((level, row) => [
            level.name,
            ...agents.map((agent, i) => cell(agent, level, means[i][row])),
          ]),
          ["total", ...means.map(total)],
        ],
      },
    ],
  };
}

async function drawings({ summary, extremes }: Findings, levels: SizedLevel[]): Promise<Section> {
  const physics = await loadPhysics();
  const shown = [];
  for (const { name, level, sizes } of levels.slice(0, MAX_DRAWINGS)) {
    // In a page, this lets the page respond between levels.
    await yieldToEventLoop();
    const bests = summary.agents.flatMap(({ agent }): EpisodeRow[] => {
      const best = extremes(agent, name)?.best;
      return best ? [{ ...best, agent }] : [];
    });
    if (bests.length === 0) continue;
    const [best] = bests.toSorted((a, b) => +b.won - +a.won || +b.score - +a.score);
    const shots = parseShots(String(best.shots));
    const result = best.won
      ? `${stars(+best.stars)} by ${best.agent}`
      : `not won; ${best.agent}'s best`;
    shown.push({
      caption: `${name}: ${result}, ${plural(shots.length, "bird")}, ${formatNumber(+best.score)}.`,
      svg: picture(record(physics, firstState(physics, level, sizes), shots)),
    });
  }
  const sizes = [...new Set(levels.map((level) => level.sizes))].join(" and ");
  const which = levels.length > MAX_DRAWINGS ? `The first ${MAX_DRAWINGS} levels` : "The levels";
  return {
    title: "The best plays",
    blocks: [
      `${which} as they start, at ${sizes} sizes, with the way that each bird went.`,
      { kind: "gallery", width: 330, drawings: shown },
    ],
  };
}

export async function sections(findings: Findings, setup: Setup<Options>): Promise<Section[]> {
  const { agents } = findings.summary;
  const all = levelsOf(setup.options, setup.inputs).levels;
  const levels = all.slice(0, Math.min(...agents.map(({ episodes }) => episodes)));
  const means = agents.map(({ agent }) => meansByLevel(findings, agent, levels, all.length));
  return [
    passRates(findings, levels, means),
    byLevel(findings, levels, means),
    searchCurves(findings, levels),
    trainingCurves(setup, "qlearner"),
    trainingCurves(setup, "predictor"),
    await drawings(findings, levels),
  ];
}

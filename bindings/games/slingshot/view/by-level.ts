// An agent's results on one level. A forfeited episode's row names no level, so the episodes on a
// level are counted from their numbers, and those without a row there are lost.

import type { Findings } from "../../../stats/findings.js";
import type { NamedLevel } from "../rules/levels.js";

export interface LevelMeans {
  won: number;
  score: number;
  stars: number;
}

export function meansByLevel(
  { summary, groups }: Findings,
  agent: string,
  levels: NamedLevel[],
  levelCount: number,
): LevelMeans[] {
  const { episodes } = summary.agents.find((each) => each.agent === agent)!;
  return levels.map(({ name }, index) => {
    const played = Math.ceil((episodes - index) / levelCount);
    const mean = (column: string): number => {
      const values = groups(agent, column).get(name);
      return values ? (values.statistics()!.mean * values.countAtLeast(0)) / played : 0;
    };
    const wins = groups(agent, "stars").get(name)?.countAtLeast(1) ?? 0;
    return { won: wins / played, score: mean("score"), stars: mean("stars") };
  });
}

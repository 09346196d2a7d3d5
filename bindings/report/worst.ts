// The report's section on each agent's worst episodes.

import type { LabelledAgent, Setup } from "../core/game.js";
import type { Section, Table } from "../core/view/sections.js";
import { shellWord } from "../agents/transports/command-line.js";
import { formatNumber } from "../stats/format.js";

export interface WorstEpisodes {
  episodes: {
    side: { agent: LabelledAgent; opponent?: string };
    episode: number;
    value: number;
  }[];
  /** The games of some of them. */
  films: object[];
}

export function worstSection(
  { game, agents, opponents }: Setup,
  { episodes, films }: WorstEpisodes,
): Section {
  const title = "Worst episodes";
  if (episodes.length === 0) return { title, blocks: [] };
  const shown = films.length > 0 ? [{ kind: "films" as const, films }] : [];
  // An agent that has every seat loses to nobody.
  if (game.seats! > 1 && agents.length === 1 && !opponents)
    return { title: "Some of the games", blocks: shown };
  const [{ side, episode }] = episodes;
  const rows = agents.map(({ label }) => {
    const own = episodes.filter((each) => each.side.agent.label === label);
    const names = own.map(
      (each) =>
        each.episode +
        (each.side.opponent && agents.length > 2 ? ` against ${each.side.opponent}` : ""),
    );
    return [label, names.join("\n"), own.map(({ value }) => formatNumber(value)).join("\n")];
  });
  const table: Table = {
    kind: "table",
    head: ["agent", "episode", game.measures(agents)[0].label],
    rows: rows.filter(([, names]) => names),
    folded: agents.length > 4 ? "The episodes" : undefined,
  };
  const opponent = side.opponent ? ` --opponent ${shellWord(side.opponent)}` : "";
  const command = `playout replay FOLDER --agent ${shellWord(side.agent.label)}${opponent} --episode ${episode} --review mcts`;
  return {
    title,
    blocks: [table, ...shown, `To find the moves that lost the most: ${command}`],
  };
}

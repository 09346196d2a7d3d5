// An experiment as it stands in the form: all text, not yet checked. A link is the same, written out.

import type { Game } from "../../game/game.js";
import type { Experiment } from "../../game/types.js";

export interface Draft {
  agents: string[];
  /** Those that are left out have their defaults. */
  options: Record<string, string>;
  episodes: string;
  seed: string;
  /** The user's own agent, once it has been typed. */
  code?: string;
}

const OPTION = "option.";

export function draftOf(game: Game, experiment: Experiment): Draft {
  const { agents, episodes, options = {}, seed = 1 } = { ...game.defaults, ...experiment };
  return {
    agents: agents.map(String),
    options: Object.fromEntries(Object.entries(options).map(([name, value]) => [name, `${value}`])),
    episodes: String(episodes),
    seed: String(seed),
  };
}

/** People group the digits of a large count, by commas or spaces. */
const ungrouped = (text: string): string => text.replace(/(?<=\d)[,\s](?=\d{3}(?!\d))/g, "");

/** For `setUp`, which reads numbers from text and says what is wrong. */
export function experimentOf(game: Game, { agents, options, episodes, seed }: Draft): object {
  return {
    game: game.name,
    agents: agents.map((agent) => agent.trim()).filter(Boolean),
    options: Object.fromEntries(Object.entries(options).filter(([, value]) => value.trim())),
    episodes: ungrouped(episodes),
    seed,
  };
}

/** It goes after the #, which a browser sends to no server. */
export function linkOf(game: Game, { agents, options, episodes, seed, code }: Draft): string {
  const fields = new URLSearchParams([
    ["tab", game.name],
    ...agents.map((agent) => ["agent", agent]),
    ...Object.entries(options).map(([name, value]) => [OPTION + name, value]),
    ["episodes", episodes],
    ["seed", seed],
    ...(code === undefined ? [] : [["code", code]]),
  ]);
  return `#${fields}`;
}

export function draftFromLink(link: URLSearchParams, usual: Draft): Draft {
  const options = [...link].filter(([key]) => key.startsWith(OPTION));
  return {
    agents: link.has("agent") ? link.getAll("agent") : usual.agents,
    options: Object.fromEntries(options.map(([key, value]) => [key.slice(OPTION.length), value])),
    episodes: link.get("episodes") ?? usual.episodes,
    seed: link.get("seed") ?? usual.seed,
    code: link.get("code") ?? undefined,
  };
}

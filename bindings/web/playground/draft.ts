// An experiment as it stands in the form: all text, not yet checked. A link is the same, written out.

import { InputError, quote } from "../../core/errors.js";
import type { Experiment } from "../../core/types.js";

export interface Draft {
  agents: string[];
  /** Those that are left out have their defaults. */
  options: Record<string, string>;
  episodes: string;
  seed: string;
  until?: string;
  within?: string;
  /** Separated by spaces. */
  opponents?: string;
  /** Those to tune, separated by spaces. */
  parameters?: string;
  /** The user's own agent and game, once they have been typed. */
  code?: string;
  rules?: string;
}

/** The names that the typed code goes by. */
export const FILES = { code: "mine.js", rules: "game.js" };

export type Box = keyof typeof FILES;

const OPTION = "option.";
const OPTIONAL = ["until", "within", "opponents", "parameters", "code", "rules"] as const;

export function draftOf(experiment: Experiment): Draft {
  const { agents = [], episodes, options = {}, seed = 1, until, within, opponents } = experiment;
  return {
    agents: agents.map(String),
    options: Object.fromEntries(Object.entries(options).map(([name, value]) => [name, `${value}`])),
    episodes: String(episodes),
    seed: String(seed),
    until,
    within: within?.toString(),
    opponents: opponents?.join(" "),
  };
}

/** People group the digits of a large count by commas or spaces, and some by points. */
function ungrouped(name: string, text: string): string {
  if (!/^\s*\d{1,3}(\.\d{3})+\s*$/.test(text))
    return text.replace(/(?<=\d)[,\s](?=\d{3}(?!\d))/g, "");
  const meant = text.trim().replaceAll(".", "");
  throw new InputError(
    `${name}: the point in ${quote(text)} can be read two ways. Write ${meant}, if you mean that`,
  );
}

/** For `setUp`, which reads numbers from text and says what is wrong. */
export function experimentOf(game: string, draft: Draft): Experiment {
  const agents = draft.agents.map((agent) => agent.trim()).filter(Boolean);
  if (agents.length === 0) throw new InputError("Add at least one agent.");
  const experiment = {
    game,
    agents,
    options: Object.fromEntries(Object.entries(draft.options).filter(([, value]) => value.trim())),
    episodes: ungrouped("episodes", draft.episodes),
    seed: ungrouped("seed", draft.seed),
    opponents: draft.opponents?.match(/\S+/g) ?? undefined,
    until: draft.until || undefined,
    within: (draft.until && draft.within?.trim()) || undefined,
  };
  return experiment as unknown as Experiment;
}

/** It goes after the #, which a browser sends to no server. */
export function linkOf(tab: string, draft: Draft): string {
  const fields = new URLSearchParams([
    ["tab", tab],
    ...draft.agents.map((agent) => ["agent", agent]),
    ...Object.entries(draft.options).map(([name, value]) => [OPTION + name, value]),
    ["episodes", draft.episodes],
    ["seed", draft.seed],
    ...OPTIONAL.flatMap((name) => (draft[name] === undefined ? [] : [[name, draft[name]]])),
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
    ...Object.fromEntries(OPTIONAL.map((name) => [name, link.get(name) ?? undefined])),
  };
}

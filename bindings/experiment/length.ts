// How long an experiment plays when it does not say.

import { isProgram, MODULE_AGENT } from "../agents/kinds.js";
import type { Setup } from "../core/game.js";
import { RARE_EPISODES } from "../stats/inference/means.js";
import { MAX_EPISODES } from "./setup.js";

/** The most episodes, as multiples of the usual number: if `until` was asked for, and if not. */
const UNTIL_FACTOR = 1000;
const MODEST_FACTOR = 10;
/** Where episodes are quick, a run can afford to weigh outcomes that come once in hundreds. */
const QUICK_EPISODES = 10_000;

/** Whether some agent is a program, or one of playout's searches in a user's game. */
export function hasSlowAgents({ game, agents, inputs }: Setup): boolean {
  const searches = agents.some(
    ({ name }) => ![MODULE_AGENT, "random"].includes(name) && !game.agents[name].declared,
  );
  return Boolean(game.source && searches) || Object.values(inputs).some(isProgram);
}

/** Whether it has a question that more episodes could settle. */
function compares({ game, agents, opponents }: Setup): boolean {
  return agents.length > 1 || (opponents !== undefined && game.scoring !== "free");
}

/**
 * `setup.episodes` is the game's usual number. That is too few to meet a rare outcome of a user's
 * game, so a comparison there, like any gate, goes on from it until its result is known.
 */
export function withUsualLength(setup: Setup): Setup {
  const { game, episodes: usual, until, require, tournament } = setup;
  const levels = game.levels?.(setup)?.count;
  if (until) return { ...setup, episodes: levels ?? Math.min(usual * UNTIL_FACTOR, MAX_EPISODES) };
  const isSlow = hasSlowAgents(setup);
  if (game.seats! > 1 && !setup.opponents && setup.agents.length === 1) {
    return { ...setup, episodes: usual * (isSlow ? game.seats! : MODEST_FACTOR) };
  }
  // Wins and losses hide no large surprise, and a league that grows should leave its old pairings be.
  const isFixed = tournament ? game.scoring === "places" : !(game.source && compares(setup));
  if (levels || (isFixed && !require)) return setup;
  const isQuick = game.source && !isSlow && !(game.seats! > 1);
  const limits = [usual * MODEST_FACTOR, isQuick ? QUICK_EPISODES : 0, require ? RARE_EPISODES : 0];
  return { ...setup, until: "known", minEpisodes: usual, episodes: Math.max(...limits) };
}

// playout/play: steps through any rules, and asks any general agent for a move.

export type { Choice } from "./agents/agent.js";
export { InputError } from "./core/errors.js";
export { defineGame, type Turn } from "./rules/definition.js";
export { Match, type MatchOptions } from "./rules/match.js";

import { readFileSync } from "node:fs";
import { GAME_NAMES } from "../../bindings/registry/games.ts";

const read = (game) => readFileSync(new URL(`../${game}/experiment.json`, import.meta.url));

/** A small experiment for each game, with each kind of agent. */
export const EXPERIMENTS = Object.fromEntries(
  GAME_NAMES.map((game) => [game, JSON.parse(read(game))]),
);

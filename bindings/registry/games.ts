// The games. Each is loaded when it is asked for, so that nobody pays for the others.

import { findName } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Inputs } from "../core/inputs.js";

type Entry = [game: () => Promise<{ game: unknown }>, worker: () => Promise<{ default: string }>];

const GAMES: Record<string, Entry> = {
  "2048": [() => import("../games/2048/game.js"), () => import("#build/workers/2048")],
  pirates: [() => import("../games/pirates/game.js"), () => import("#build/workers/pirates")],
  grid: [() => import("../games/grid/game.js"), () => import("#build/workers/grid")],
  slingshot: [() => import("../games/slingshot/game.js"), () => import("#build/workers/slingshot")],
};

export const GAME_NAMES: string[] = Object.keys(GAMES);

/** A user's game is named by its digest, and described in `inputs`. */
export async function loadGame(name: unknown, inputs: Inputs = {}): Promise<Game> {
  if (typeof name === "string" && inputs[name]?.game) {
    return (await import("../arena/game.js")).userGame(name, inputs[name]);
  }
  const [load] = GAMES[findName("game", name, GAME_NAMES)];
  // A game's options have its own type; `setUp` checks them before the game sees them.
  return (await load()).game as Game;
}

export async function loadArenaScript(): Promise<string> {
  return (await import("#build/workers/arena")).default;
}

export async function loadWorkerScript({ name, source }: Game): Promise<string> {
  return source ? loadArenaScript() : (await GAMES[name][1]()).default;
}

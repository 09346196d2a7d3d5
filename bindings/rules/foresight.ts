// Finds rules whose chances are all fixed at the start, where a search can see them.

import { below, quickStream, type Random } from "../core/random.js";
import type { Settings } from "../core/values.js";
import { Playthrough } from "./playthrough.js";
import { ENDLESS_MOVES, type Move, type State } from "./rules.js";
import { type Definition, ScriptRules } from "./script.js";

const GAMES = 50;

class CountingRules extends ScriptRules {
  readonly callers = new Set<"start" | "play">();

  #noting(name: "start" | "play", random: Random): Random {
    return () => (this.callers.add(name), random());
  }

  override start(random: Random): State {
    return super.start(this.#noting("start", random));
  }

  override play(state: State, move: Move, random: Random): State {
    return super.play(state, move, this.#noting("play", random));
  }

  override apply(state: State, move: Move, random: Random): State {
    return this.play(state, move, random);
  }
}

/** Whether the rules hide nothing, and in some random games `start` calls `random` but no move does. */
export function drawsOnlyAtStart(
  definition: Definition,
  options: Settings,
  heartbeat: () => void,
): boolean {
  const rules = new CountingRules(definition, options, heartbeat);
  const game = new Playthrough(rules, options);
  const random = quickStream(0, 0, 0);
  game.maxLength = ENDLESS_MOVES / GAMES;
  for (let episode = 0; episode < GAMES && !rules.hidden; episode++) {
    game.start(0, episode);
    while (!game.isOver && rules.callers.size === 1) game.choose(below(game.legal.length, random));
  }
  return rules.callers.has("start") && !rules.callers.has("play");
}

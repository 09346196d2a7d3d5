// The tasks that let a person play a game with rules, or look at one that was played.

import type { Choice } from "../agents/agent.js";
import { heartbeat } from "../agents/watch.js";
import { InputError } from "../core/errors.js";
import type { AgentConfig, Episode } from "../core/game.js";
import { quickStream } from "../core/random.js";
import { indexOfMove } from "../rules/answers.js";
import { type Film, filmOf } from "../rules/display/film.js";
import { type Frame, type Look, Viewer } from "../rules/display/viewer.js";
import { RuleFault } from "../rules/rules.js";
import { type Definition, ScriptRules } from "../rules/script.js";
import { plural } from "../stats/format.js";
import type { RecordedGame } from "./rows.js";
import { type Loaded, loadGameIn } from "./load.js";
import { playerFor } from "./players.js";
import { gamesOf } from "./rules-form.js";

/** Past the streams of the game, its seats and its opening. Each decision has one of its own. */
const FIRST_STREAM = 64;

/** `choices` are the moves so far, each as its index among the legal ones. */
export interface Position extends Omit<Episode, "agent" | "opponents"> {
  choices: number[];
}

/** The last one, which is most often a move behind the next. */
let kept: { key: string; viewer: Viewer } | undefined;

async function at<Result>(
  { inputs, options, seed, episode, maxMoves, choices }: Position,
  work: (viewer: Viewer, game: Loaded<Definition>) => Result | Promise<Result>,
): Promise<Result> {
  const game = await loadGameIn<Definition>(inputs);
  const conditions = { options, seed, episode, maxMoves };
  const key = JSON.stringify([game.digest, conditions]);
  try {
    if (kept?.key !== key) kept = { key, viewer: new Viewer(game.definition, conditions) };
    return await work(kept.viewer.goTo(choices), game);
  } catch (error) {
    throw error instanceof RuleFault ? new InputError(`${game.name}: ${error.message}`) : error;
  }
}

export const viewingTasks = {
  /** The moves of an episode's games. */
  games: async (episode: Episode): Promise<RecordedGame[]> =>
    gamesOf(await loadGameIn<Definition>(episode.inputs), episode),

  frame: (input: Position & Look): Promise<Frame> => at(input, (viewer) => viewer.frame(input)),

  /** Draws each position on the way as every seat sees it, to find a fault in `render`. */
  drawAll: (input: Position): Promise<void> =>
    at({ ...input, choices: [] }, (viewer, { definition, description }) => {
      if (!definition.render) return;
      for (let made = 0; made <= input.choices.length; made++) {
        if (made > 0) viewer.choose(input.choices[made - 1]);
        heartbeat();
        for (let seat = 0; seat < description.seats; seat++) {
          try {
            viewer.frame({ seat });
          } catch (error) {
            const place = `for seat ${seat} after ${plural(viewer.match.length, "move")}`;
            throw new RuleFault(`${place}: ${(error as Error).message}`);
          }
        }
      }
    }),

  turn: (input: Position): Promise<Pick<Frame, "seat" | "legal" | "length">> =>
    at(input, ({ match, turn }) => ({ seat: turn!, legal: match.legal(), length: match.length })),

  film: (input: Position & { seat: number; names: string[] }): Promise<Film> =>
    at({ ...input, choices: [] }, (viewer) =>
      filmOf(viewer, input.choices, input.seat, input.names),
    ),

  /** Asks an agent for the next move, and with `assess` for values too. Moves are given as indices. */
  think: (input: Position & { agent: AgentConfig; assess?: boolean }): Promise<Choice<number>> =>
    at(input, async ({ match, turn }, game) => {
      const { agent: config, seed, episode, choices } = input;
      const [seat, legal, { options }] = [turn!, match.legal(), match];
      const rules = new ScriptRules(game.definition, options, heartbeat);
      const role = { agent: config, at: { game: 0, seat } };
      const { agent, code } = await playerFor(game, rules, input, role);
      if (code) code.position = () => `move ${match.length + 1}`;
      code?.begin(seed, episode);
      const random = quickStream(seed, episode, FIRST_STREAM + choices.length);
      const given = { state: match.view(seat), legal, seat, random, options };
      const { move, values } =
        input.assess && agent.assess
          ? await agent.assess(given)
          : { move: await agent.move(given), values: [] };
      return {
        move: indexOfMove(legal, move),
        values: values.map(({ value }, i) => ({ move: i, value })),
      };
    }),
};

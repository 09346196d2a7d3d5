// A game written as rules, as the arena plays it.

import { heartbeat } from "../agents/watch.js";
import type { Episode } from "../core/game.js";
import { Playthrough } from "../rules/playthrough.js";
import { RuleFault } from "../rules/rules.js";
import { type Definition, ScriptRules } from "../rules/script.js";
import { recordEpisode, rowsOf } from "./episodes.js";
import type { Form } from "./form.js";
import { Lineup } from "./lineup.js";
import type { Loaded } from "./load.js";
import type { RecordedGame } from "./rows.js";
import { type Context, DEFAULT_MAX_MOVES, RulesTable } from "./rules-table.js";
import { stepsOf } from "./steps.js";
import { survey } from "./survey.js";

const RANDOM = { name: "random", parameters: {} };

function atTable<Result>(
  game: Loaded<Definition>,
  context: Context,
  isStrict: boolean,
  work: (lineup: Lineup, table: RulesTable) => Promise<Result>,
): Promise<Result> {
  const table = new RulesTable(game, context, isStrict);
  const lineup = new Lineup(table, game.description.seats, context);
  return table.explaining(() => work(lineup, table));
}

/** The moves of an episode's games: from its record, or else by playing it again. */
export async function gamesOf(game: Loaded<Definition>, episode: Episode): Promise<RecordedGame[]> {
  if (episode.record) return JSON.parse(episode.record);
  return atTable(game, episode, false, (lineup) => recordEpisode(lineup, episode.episode));
}

export const rulesForm: Form<Definition> = {
  async survey(game, { options, seed, inputs, maxMoves: limit = 0, moveTime }) {
    // The game's own agents may have taken the name "random".
    const plain = { ...game, description: { ...game.description, agents: {} } };
    const maxMoves = Math.max(limit, DEFAULT_MAX_MOVES);
    const form = {
      hasClock: Boolean(moveTime),
      hasMeasures: Boolean(game.definition.measures),
    };
    return atTable(plain, { options, seed, inputs, maxMoves, agent: RANDOM }, false, (lineup) =>
      survey(lineup.gamesOf(0)[0], game.description, form),
    );
  },

  play: (game, agent, shard, isStrict = false) =>
    atTable(game, { ...shard, agent }, isStrict, async (lineup, table) => {
      const columns = await rowsOf(lineup, game.description, shard);
      if (isStrict && table.hidesNothing && shard.end - shard.start > 1) {
        throw new RuleFault("view leaks: in every position met, it holds the whole state");
      }
      return columns;
    }),

  async replay(game, episode) {
    const games = await gamesOf(game, episode);
    const options = Object.freeze({ ...episode.options });
    const playthrough = new Playthrough(
      new ScriptRules(game.definition, options, heartbeat),
      options,
    );
    return atTable(game, episode, false, async () =>
      games.flatMap((recorded, i) => {
        playthrough.maxLength = Infinity;
        playthrough.start(episode.seed, episode.episode);
        return stepsOf(game.definition, playthrough, recorded, i, games.length);
      }),
    );
  },
};

import type { AgentConfig, Episode, Shard, Step } from "../core/game.js";
import type { Columns } from "../core/types.js";
import type { Loaded } from "./load.js";
import type { Surveyed } from "./survey.js";

/** One of the ways to write a game: as rules, as a whole episode, or as a referee's command. */
export interface Form<Definition> {
  /** The parts of its description that only playing shows. */
  survey(game: Loaded<Definition>, shard: Shard): Promise<Surveyed>;
  /** `isStrict` puts every episode through every check. */
  play(
    game: Loaded<Definition>,
    agent: AgentConfig,
    shard: Shard,
    isStrict?: boolean,
  ): Promise<Columns>;
  replay(game: Loaded<Definition>, episode: Episode): Promise<Step[]>;
}

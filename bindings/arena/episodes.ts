// Plays the episodes of a game with seats.

import type { Shard } from "../core/game.js";
import { FINGERPRINTED_EPISODES, joinSides } from "../core/sides.js";
import type { Columns } from "../core/types.js";
import type { Description } from "./description.js";
import { Duels } from "./duels.js";
import type { Lineup } from "./lineup.js";
import { type RecordedGame, recordOf, RowWriter } from "./rows.js";

export async function rowsOf(
  lineup: Lineup,
  description: Description,
  shard: Shard,
): Promise<Columns> {
  const games = lineup.gamesOf(shard.start);
  const count = games[0].seatsOf.length;
  const sides = Array.from(
    { length: shard.mutual ? count : 1 },
    (_, side) => new RowWriter(description, shard, side, games.length),
  );
  const isMixed = description.seats > 2 && (shard.mutual || count > 2);
  const duels = isMixed ? new Duels(description, shard, count) : undefined;
  for (let episode = shard.start; episode < shard.end; episode++) {
    // In an async function the runtime allocates each iterator, which a game in WASM would notice.
    const seated = lineup.gamesOf(episode);
    for (let number = 0; number < seated.length; number++) {
      const game = seated[number];
      const playing = game.play(episode);
      const outcome = playing instanceof Promise ? await playing : playing;
      const fingerprint = episode < FINGERPRINTED_EPISODES ? outcome.fingerprint() : undefined;
      for (let i = 0; i < sides.length; i++) sides[i].add(outcome, game, fingerprint);
      duels?.add(outcome, game);
    }
    for (let i = 0; i < sides.length; i++) sides[i].endEpisode();
    duels?.endEpisode();
  }
  return { ...joinSides(sides.map(({ columns }) => columns)), ...duels?.columns };
}

/** The games of one episode, played anew. */
export async function recordEpisode(lineup: Lineup, episode: number): Promise<RecordedGame[]> {
  const games = [];
  for (const game of lineup.gamesOf(episode))
    games.push(recordOf(await game.play(episode), game, 0));
  return games;
}

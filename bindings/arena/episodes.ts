// Plays the episodes of a game with seats.

import type { Shard } from "../core/game.js";
import { FINGERPRINTED_EPISODES, joinSides } from "../core/sides.js";
import type { Columns } from "../core/types.js";
import type { Description } from "./description.js";
import type { Lineup } from "./lineup.js";
import { type RecordedGame, RowWriter } from "./rows.js";

export async function rowsOf(
  lineup: Lineup,
  description: Description,
  shard: Shard,
): Promise<Columns> {
  const sides = Array.from(
    { length: shard.mutual ? 2 : 1 },
    () => new RowWriter(description, shard),
  );
  for (let episode = shard.start; episode < shard.end; episode++) {
    for (const game of lineup.gamesOf(episode)) {
      const playing = game.play(episode);
      const outcome = playing instanceof Promise ? await playing : playing;
      const fingerprint = episode < FINGERPRINTED_EPISODES ? outcome.fingerprint() : undefined;
      for (const { side, seat } of game.counted) sides[side].add(outcome, seat, fingerprint);
    }
    for (const side of sides) side.endEpisode();
  }
  return shard.mutual ? joinSides(sides[0].columns, sides[1].columns) : sides[0].columns;
}

/** The games of one episode, played anew. */
export async function recordEpisode(lineup: Lineup, episode: number): Promise<RecordedGame[]> {
  const games = [];
  for (const game of lineup.gamesOf(episode)) {
    const seat = game.counted.length > 1 ? undefined : game.counted[0].seat;
    games.push({ seat, ...(await game.play(episode)).record() });
  }
  return games;
}

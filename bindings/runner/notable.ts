// Finds each agent's best and worst episodes among a run's rows, and replays them.

import type { RecordedGame } from "../arena/rows.js";
import { InputError } from "../core/errors.js";
import { type Episode, type LabelledAgent, RECORD, type Setup } from "../core/game.js";
import type { Columns } from "../core/types.js";
import { setupOfSide, type Side, sidesOf } from "../experiment/pairings.js";
import { type LocalExecutor, shardOf } from "../experiment/schedule.js";
import type { Film } from "../rules/display/film.js";
import { seatNames } from "../rules/display/wording.js";
import type { EpisodeRow } from "../stats/findings.js";
import type { ViewingThread } from "./viewing.js";

const KEPT = 3;
/** Filming an episode plays it again, so a short run has fewer filmed. */
const EPISODES_PER_FILM = 20;

export interface Notable {
  side: Side;
  episode: number;
  /** Of the game's first measure. */
  value: number;
  /** With its moves in the column `RECORD`, if they were recorded. */
  row: EpisodeRow;
}

export type End = "best" | "worst";

export class NotableEpisodes {
  readonly #found = new Map<string, Notable[]>();
  readonly #column: string;
  readonly #signs: Record<End, number>;

  constructor({ game, agents }: Setup) {
    const [{ column, better }] = game.measures(agents);
    this.#column = column;
    this.#signs = better === "lower" ? { best: 1, worst: -1 } : { best: -1, worst: 1 };
  }

  /** Rows may come in any order. Of equal episodes, the earliest are kept. */
  add(entry: LabelledAgent, start: number, all: Columns): void {
    for (const side of sidesOf(entry)) {
      const columns = side.columnsIn(all);
      this.#offer("best", side, start, columns);
      this.#offer("worst", side, start, columns);
    }
  }

  #offer(end: End, side: Side, start: number, columns: Columns): void {
    const [sign, kept] = [this.#signs[end], this.of(side.agent, end)];
    const values = columns[this.#column] as ArrayLike<number>;
    const order = (a: Notable, b: Notable): number =>
      sign * (a.value - b.value) ||
      a.episode - b.episode ||
      (a.side.entry.label < b.side.entry.label ? -1 : 1);
    for (let row = 0; row < values.length; row++) {
      const [value, episode, last] = [values[row], start + row, kept[KEPT - 1]];
      if (Number.isNaN(value)) continue;
      if (last && (sign * (value - last.value) || episode - last.episode) > 0) continue;
      const cells = Object.entries(columns).map(([name, each]) => [name, each[row]]);
      kept.push({ side, episode, value, row: { episode, ...Object.fromEntries(cells) } });
      kept.sort(order).splice(KEPT);
    }
  }

  /** A few, from the most extreme. An episode that has no value is not among them. */
  of({ label }: LabelledAgent, end: End): Notable[] {
    const key = `${end} ${label}`;
    if (!this.#found.has(key)) this.#found.set(key, []);
    return this.#found.get(key)!;
  }
}

/** Those that a report lets its reader step through: each agent's worst, then its next worst. */
export function toFilm(setup: Setup, notable: NotableEpisodes, agents: LabelledAgent[]): Notable[] {
  const count = Math.min(KEPT, Math.ceil(setup.episodes / EPISODES_PER_FILM));
  const ranks = Array.from({ length: count }, (_, rank) => rank);
  return ranks.flatMap((rank) => agents.flatMap((agent) => notable.of(agent, "worst")[rank] ?? []));
}

/** With its record. An episode that has none is played again, and must give the same value. */
export async function episodeOf(
  setup: Setup,
  { side, episode, value, row }: Notable,
  executor: LocalExecutor,
): Promise<Episode> {
  const shard = shardOf(setupOfSide(setup, side), [side.agent], {
    start: episode,
    end: episode + 1,
  });
  let record = row[RECORD] as string | undefined;
  if (!record) {
    const [columns] = (await executor.play({ ...shard, recording: true })).columns;
    const [{ column, time }] = setup.game.measures(setup.agents);
    if (!time && columns[column][0] !== value) {
      throw new InputError(
        `episode ${episode} of ${side.agent.label} does not repeat, so it cannot be shown`,
      );
    }
    record = columns[RECORD]?.[0] as string | undefined;
  }
  return { ...shard, agent: side.agent, episode, record };
}

/** By seat. */
export function namesIn(
  { game, opponents }: Setup,
  { label }: LabelledAgent,
  { seat: own, names: recorded }: RecordedGame,
): string[] {
  if (recorded) return seatNames(recorded);
  const other = opponents?.length === 1 ? opponents[0].label : opponents ? "opponent" : label;
  const names = Array.from({ length: game.seats! }, (_, seat) => (seat === own ? label : other));
  return seatNames(names);
}

/** In a game with rules, one for each game of the episode, from the worst. */
export async function filmsOf(
  setup: Setup,
  notable: Notable,
  executor: LocalExecutor,
): Promise<Film[]> {
  const episode = await episodeOf(setup, notable, executor);
  const { side } = notable;
  const games: RecordedGame[] = JSON.parse(episode.record!);
  const films = [];
  for (const game of games) {
    const { choices, seat, forfeit } = game;
    const names = namesIn(setupOfSide(setup, side), side.agent, game);
    const film = await (executor as ViewingThread).run("film", {
      ...episode,
      choices,
      seat: seat ?? 0,
      names,
    });
    const last = film.frames.at(-1);
    if (!last) continue;
    if (forfeit) last.caption += ` ${names[forfeit.seat]} forfeits: it ${forfeit.reason}.`;
    else if (!film.scores) last.caption += " The game is cut off here.";
    const place = games.length > 1 ? `, seat ${seat}` : "";
    const title = `${side.agent.label}: episode ${episode.episode}${place}`;
    films.push({ film: { ...film, title }, score: film.scores?.[seat ?? 0] ?? -Infinity });
  }
  return films.sort((a, b) => a.score - b.score || 0).map(({ film }) => film);
}

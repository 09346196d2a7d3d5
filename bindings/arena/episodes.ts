// An episode of a game with seats: one game with the agent in each seat, and the row that they give.

import { InputError } from "../core/errors.js";
import { AGENT_ERROR, type AgentConfig, mayForfeit, OPPONENT_ERROR, RECORD } from "../core/game.js";
import type { Shard } from "../core/game.js";
import type { Columns } from "../core/types.js";
import { RuleFault } from "../rules/rules.js";
import { type Description, scoreRange } from "./description.js";
import { checkResult, typesIn } from "./results.js";
import { OPPONENT_SCORE, scoreColumns, THINKING_COLUMNS } from "./seats.js";
import type { GameRecord, Outcome, Seating, Table } from "./table.js";

/** A game of an episode, with the seat that the agent had. The column `RECORD` has a list of them. */
export type RecordedGame = GameRecord & { seat: number };

function refuseMeasures(problem: string): never {
  throw new RuleFault(`measures ${problem}`);
}

/** One agent with its opponents, who take turns over the other seats and then over the episodes. */
export class Lineup {
  readonly #seatings: Seating[] = [];

  constructor(
    private readonly table: Table,
    private readonly seats: number,
    private readonly agent: AgentConfig,
    private readonly opponents: AgentConfig[] = [agent],
  ) {}

  play(episode: number, seat: number): Outcome | Promise<Outcome> {
    const first = (episode * (this.seats - 1)) % this.opponents.length;
    const seating = this.#seatings[first * this.seats + seat];
    return seating ? seating(episode) : this.#seatAndPlay(episode, seat, first);
  }

  async #seatAndPlay(episode: number, seat: number, first: number): Promise<Outcome> {
    const { seats, opponents, agent } = this;
    const others = Array.from({ length: seats - 1 }, (_, i) => (first + i) % opponents.length);
    const agents = others.map((i) => opponents[i]).toSpliced(seat, 0, agent);
    this.#seatings[first * seats + seat] = await this.table.seat(agents, seat);
    return this.play(episode, seat);
  }
}

/** The worst score that the range allows for the seat that forfeits, and the best for the others. */
function scoresByForfeit(description: Description, forfeiter: number, own: number): number[] {
  const [low, high] = scoreRange(description);
  const scores = Array.from({ length: description.seats }, (_, i) =>
    i === forfeiter ? low : high,
  );
  if (Number.isFinite(high - low)) return scores;
  if (forfeiter === own) return scores.fill(NaN);
  throw new InputError("an opponent can only forfeit in a game that has a range");
}

export async function rowsOf(
  lineup: Lineup,
  description: Description,
  shard: Shard,
): Promise<Columns> {
  const { start, end } = shard;
  const { seats, columns: types } = description;
  const [low, high] = scoreRange(description);
  const numbers = Object.fromEntries(
    Object.keys(types).map((name) => [name, new Float64Array(end - start)]),
  );
  const textColumns = [
    ...(mayForfeit(shard) ? [AGENT_ERROR, ...(seats > 1 ? [OPPONENT_ERROR] : [])] : []),
    ...(shard.recording ? [RECORD] : []),
  ];
  const texts = Object.fromEntries(textColumns.map((name) => [name, Array(end - start).fill("")]));
  const own = [...scoreColumns(seats), ...THINKING_COLUMNS];
  const measured = Object.entries(types).filter(([name]) => !own.includes(name));
  const { score, [OPPONENT_SCORE]: opponentScore } = numbers;
  const bySeat = Array.from({ length: seats }, (_, seat) => numbers[`seat${seat}`]);

  /** Of the episode under way: what each game gave, where the row needs more than its scores. */
  let details: { measures?: Record<string, unknown>; thinking?: Outcome["thinking"] }[] = [];
  let records: RecordedGame[] = [];

  function measuresOf(outcome: Outcome, seat: number): Record<string, unknown> | undefined {
    if (measured.length === 0 || outcome.forfeit || outcome.isCutOff) return undefined;
    const values = Object.entries(outcome.measures(seat) as object);
    const asNumbers = values.map(([name, value]) => [
      name,
      typeof value === "boolean" ? +value : value,
    ]);
    return checkResult(Object.fromEntries(asNumbers), Object.fromEntries(measured), refuseMeasures);
  }

  function addDetails(row: number): void {
    for (const [name] of measured) {
      const values = details.flatMap(({ measures }) => (measures?.[name] as number | null) ?? []);
      const mean = values.reduce((sum, value) => sum + value / values.length, 0);
      numbers[name][row] = values.length > 0 ? mean : NaN;
    }
    if (shard.moveTime) {
      const times = details.map(({ thinking }, seat) => thinking![seat]);
      const sum = (key: "total" | "moves"): number => times.reduce((a, each) => a + each[key], 0);
      const [mean, longest] = THINKING_COLUMNS.map((name) => numbers[name]);
      mean[row] = sum("total") / sum("moves");
      longest[row] = sum("moves") ? Math.max(...times.map((each) => each.longest)) : NaN;
    }
    if (shard.recording) texts[RECORD][row] = JSON.stringify(records);
    [details, records] = [[], []];
  }

  const hasDetails = measured.length > 0 || shard.moveTime || shard.recording;
  for (let row = 0; row < end - start; row++) {
    let ownSum = 0;
    let allSum = 0;
    for (let seat = 0; seat < seats; seat++) {
      const playing = lineup.play(start + row, seat);
      const outcome = playing instanceof Promise ? await playing : playing;
      const { forfeit } = outcome;
      if (forfeit)
        texts[forfeit.seat === seat ? AGENT_ERROR : OPPONENT_ERROR][row] = forfeit.reason;
      const scores = outcome.scores ?? scoresByForfeit(description, forfeit!.seat, seat);
      ownSum += scores.at(seat)!;
      for (let other = 0; other < seats; other++) if (other !== seat) allSum += scores.at(other)!;
      if (seats > 1) bySeat[seat][row] = scores.at(seat)!;
      if (hasDetails)
        details.push({ measures: measuresOf(outcome, seat), thinking: outcome.thinking });
      if (shard.recording) records.push({ seat, ...outcome.record() });
    }
    // Rounding must not take a mean past the range.
    score[row] = Math.min(Math.max(ownSum / seats, low), high);
    if (seats > 1) opponentScore[row] = allSum / (seats * (seats - 1));
    if (hasDetails) addDetails(row);
  }
  return { ...numbers, ...texts };
}

/** `measures` is what the game's function of that name gave for any game. */
export function columnsFor(
  measures: unknown,
  seats: number,
  hasClock: boolean,
): Description["columns"] {
  const own = [...scoreColumns(seats), ...(hasClock ? THINKING_COLUMNS : [])];
  const taken = [...own, ...THINKING_COLUMNS];
  const measured = measures === undefined ? {} : typesIn(measures, taken, refuseMeasures);
  return Object.fromEntries([...own, ...Object.keys(measured)].map((name) => [name, "float64"]));
}

/** The games of one episode, played anew. */
export async function recordEpisode(
  lineup: Lineup,
  seats: number,
  episode: number,
): Promise<RecordedGame[]> {
  const games = [];
  for (let seat = 0; seat < seats; seat++)
    games.push({ seat, ...(await lineup.play(episode, seat)).record() });
  return games;
}

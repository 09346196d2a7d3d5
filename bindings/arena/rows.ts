// The rows of one agent, from the outcomes of its games.

import { AGENT_ERROR, mayForfeit, OPPONENT_ERROR, RECORD, type Shard } from "../core/game.js";
import { CUT_OFF, DRAWS, fingerprintColumn, groupColumn, LOSSES, MOVES } from "../core/sides.js";
import { OPPONENT_SCORE, seatColumns, UNFORESEEN, USED_CHANCE, WINS } from "../core/sides.js";
import { scoreColumns, THINKING_COLUMNS } from "../core/sides.js";
import type { Columns } from "../core/types.js";
import { RuleFault } from "../rules/rules.js";
import { type Description, scoreRange } from "./description.js";
import type { SeatedGame } from "./lineup.js";
import { checkResult, type Result } from "./results.js";
import { isUnforeseen, scoresByForfeit } from "./scoring.js";
import type { GameRecord, Outcome } from "./table.js";

/** A game of an episode. The column `RECORD` has a list of them. */
export interface RecordedGame extends GameRecord {
  /** The agent's, unless it had them all. */
  seat?: number;
  /** Each seat's agent, if there are more than two seats or sides. */
  names?: string[];
}

export function recordOf(
  outcome: Outcome,
  { seatsOf, names }: SeatedGame,
  side: number,
): RecordedGame {
  if (names.length > 1 && seatsOf[side].length === names.length) return outcome.record();
  return {
    seat: seatsOf[side][0],
    ...(Math.max(names.length, seatsOf.length) > 2 && { names }),
    ...outcome.record(),
  };
}

export function refuseMeasures(problem: string): never {
  throw new RuleFault(`measures ${problem}`);
}

/** A mean of the values that are there. */
export class Mean {
  #sum = 0;
  #size = 0;
  #count = 0;

  constructor(readonly column: Float64Array) {}

  add(value: number, count = 1): void {
    if (Number.isNaN(value)) return;
    this.#sum += value;
    this.#size += Math.abs(value);
    this.#count += count;
  }

  /** Puts it in a row of its column, and starts anew. */
  write(row: number): void {
    // Gains and losses that cancel leave a trace of rounding, which depends on their order.
    const sum = Math.abs(this.#sum) < Number.EPSILON * 4 * this.#size ? 0 : this.#sum;
    this.column[row] = sum / this.#count;
    this.#sum = this.#size = this.#count = 0;
  }
}

/** FNV-1a. */
function hashed(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

export class RowWriter {
  readonly columns: Columns = {};
  #row = 0;
  #game = 0;
  #records: RecordedGame[] = [];
  readonly #range: [number, number];
  /** Each column of numbers that is a mean over the episode's games. */
  readonly #means: Mean[] = [];
  readonly #score: Mean;
  readonly #opponentScore?: Mean;
  readonly #bySeat: Mean[];
  readonly #measured: Map<string, Mean>;
  readonly #types: Description["columns"];
  readonly #thinking?: [mean: Mean, longest: Float64Array];
  readonly #results: Uint32Array[];
  readonly #games: Record<"cutOff" | "moves", Uint32Array> &
    Record<"usedChance" | "unforeseen", Uint8Array>;
  readonly #fingerprints: Uint32Array[];

  /** An episode has `games` games. */
  constructor(
    private readonly description: Description,
    private readonly shard: Shard,
    private readonly side: number,
    games: number,
  ) {
    const { seats, columns: types, groups = [] } = description;
    const { columns } = this;
    const length = shard.end - shard.start;
    const texts = [
      ...(mayForfeit(shard) ? [AGENT_ERROR, ...(seats > 1 ? [OPPONENT_ERROR] : [])] : []),
      ...(shard.recording ? [RECORD] : []),
    ];
    for (const name of [...Object.keys(types), ...texts]) {
      columns[name] =
        types[name] === "float64" ? new Float64Array(length).fill(NaN) : Array(length).fill("");
    }
    const mean = (name: string): Mean => {
      this.#means.push(new Mean(columns[name] as Float64Array));
      return this.#means.at(-1)!;
    };
    const counts = (name: string): Uint32Array => (columns[name] = new Uint32Array(length));
    const flags = (name: string): Uint8Array => (columns[name] = new Uint8Array(length));

    const own = [...scoreColumns(seats), ...THINKING_COLUMNS];
    const measured = Object.keys(types).filter(
      (name) => types[name] === "float64" && !own.includes(name),
    );
    this.#range = scoreRange(description);
    this.#score = mean("score");
    if (seats > 1) this.#opponentScore = mean(OPPONENT_SCORE);
    this.#bySeat = seatColumns(seats).map(mean);
    this.#measured = new Map(measured.map((name) => [name, mean(name)]));
    this.#types = Object.fromEntries([
      ...measured.map((name) => [name, "float64"]),
      ...groups.map((name) => [name, "text"]),
    ]);
    if (shard.moveTime)
      this.#thinking = [mean(THINKING_COLUMNS[0]), columns[THINKING_COLUMNS[1]] as Float64Array];
    this.#results = seats > 1 ? [WINS, DRAWS, LOSSES].map(counts) : [];
    this.#games = {
      cutOff: counts(CUT_OFF),
      moves: counts(MOVES),
      usedChance: flags(USED_CHANCE),
      unforeseen: flags(UNFORESEEN),
    };
    this.#fingerprints = Array.from({ length: games }, (_, game) =>
      counts(fingerprintColumn(game)),
    );
  }

  add(outcome: Outcome, game: SeatedGame, fingerprint?: string): void {
    const seats = game.seatsOf[this.side];
    for (const seat of seats) this.#addSeat(outcome, seat);
    const { forfeit } = outcome;
    if (forfeit) {
      const column = seats.includes(forfeit.seat) ? AGENT_ERROR : OPPONENT_ERROR;
      this.columns[column][this.#row] = forfeit.reason;
    }
    this.#describe(outcome);
    if (fingerprint) this.#fingerprints[this.#game][this.#row] = hashed(fingerprint);
    if (this.shard.recording) this.#records.push(recordOf(outcome, game, this.side));
    this.#game++;
  }

  #addSeat(outcome: Outcome, seat: number): void {
    const { forfeit } = outcome;
    const scores = outcome.scores ?? scoresByForfeit(this.description, forfeit!.seat);
    this.#score.add(scores[seat]);
    if (this.#opponentScore) this.#compareSeats(scores, seat, forfeit?.seat);
    if (this.#measured.size > 0 || this.description.groups) this.#measure(outcome, seat);
    if (this.#thinking) this.#time(outcome, seat);
  }

  #compareSeats(scores: readonly number[], seat: number, forfeiter?: number): void {
    this.#bySeat[seat].add(scores[seat]);
    for (let other = 0; other < scores.length; other++) {
      if (other === seat) continue;
      this.#opponentScore!.add(scores[other]);
      const lead =
        forfeiter === undefined
          ? scores[seat] - scores[other]
          : Number(other === forfeiter) - Number(seat === forfeiter);
      this.#results[lead > 0 ? 0 : lead < 0 ? 2 : 1][this.#row]++;
    }
  }

  #measure(outcome: Outcome, seat: number): void {
    if (outcome.forfeit || outcome.isCutOff) return;
    const { seats, groups = [] } = this.description;
    const given = Object.entries(outcome.measures(seat) as Result).map(([name, value]) => [
      name,
      typeof value === "boolean" ? +value : groups.includes(name) ? (value ?? "") : value,
    ]);
    const values = checkResult(Object.fromEntries(given), this.#types, refuseMeasures);
    for (const [name, mean] of this.#measured) mean.add(Number(values[name] ?? NaN));
    for (const name of groups) {
      this.columns[groupColumn(name, seat, seats)][this.#row] = values[name] as string;
    }
  }

  #time({ thinking }: Outcome, seat: number): void {
    const [mean, longest] = this.#thinking!;
    const own = thinking?.[seat];
    if (!own?.moves) return;
    mean.add(own.total, own.moves);
    longest[this.#row] = Math.max(own.longest, longest[this.#row] || 0);
  }

  #describe(outcome: Outcome): void {
    const row = this.#row;
    const games = this.#games;
    const { survey } = this.description;
    const { isCutOff, scores } = outcome;
    games.moves[row] += outcome.length;
    if (isCutOff) games.cutOff[row]++;
    else if (survey && scores && isUnforeseen(survey, scores)) games.unforeseen[row] = 1;
    if (outcome.usedChance) games.usedChance[row] = 1;
  }

  endEpisode(): void {
    const row = this.#row++;
    this.#game = 0;
    for (const mean of this.#means) mean.write(row);
    // Rounding must not take a mean past the range.
    const score = this.#score.column;
    score[row] = Math.min(Math.max(score[row], this.#range[0]), this.#range[1]);
    if (!this.shard.recording) return;
    this.columns[RECORD][row] = JSON.stringify(this.#records);
    this.#records = [];
  }
}

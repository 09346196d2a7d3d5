// Whether a game is fair, from games in which one agent takes every seat. The seats of a game depend
// on each other, so a game is one sample, however many of its seats are in a group.

import { AGENT_ERROR, type Setup } from "../core/game.js";
import { groupColumn, LOSSES, MOVES, seatColumns, UNFORESEEN, WINS } from "../core/sides.js";
import { Frequencies } from "../stats/counting/frequencies.js";
import { Moments } from "../stats/counting/moments.js";
import { type ColumnValues, type Measure, rangeOf } from "../stats/findings.js";
import { formatNumber, formatPercent, plural } from "../stats/format.js";
import { criticalValue } from "../stats/inference/distributions.js";
import { nominalErrorRate } from "../stats/inference/sequential.js";
import { clamp, ERROR_RATE, proportion } from "../stats/intervals.js";
import type { Balance, Interval, Summary } from "../stats/types.js";
import { inBrackets, nameSome, sentences } from "../stats/verdict.js";

const SEAT = "seat";
/** A text with more values than this is a name, and no group. */
const MOST_GROUPS = 200;
/** Unless places decide, fewer games than this give no interval. */
const FEWEST_GAMES = 10;

/** Sums over the games in which a group has seats: of their scores, and of their number. */
class Group {
  games = 0;
  #score = 0;
  #seats = 0;
  #scoreSquares = 0;
  #seatSquares = 0;
  #products = 0;

  add(score: number, seats: number): void {
    this.games++;
    this.#score += score;
    this.#seats += seats;
    this.#scoreSquares += score * score;
    this.#seatSquares += seats * seats;
    this.#products += score * seats;
  }

  get mean(): number {
    return this.#score / this.#seats;
  }

  /** The sum of squares about the mean, by the delta method for a ratio of sums. */
  get #spread(): number {
    const { games, mean } = this;
    const residuals =
      this.#scoreSquares - 2 * mean * this.#products + mean ** 2 * this.#seatSquares;
    return Math.max(0, residuals) / (this.#seats / games) ** 2;
  }

  /** For wins and losses: Wilson's interval, for as many plain games as would vary this much. */
  placeInterval([low, high]: Interval, errorRate: number): Interval {
    const { games } = this;
    const width = high - low;
    const share = clamp((this.mean - low) / width, [0, 1]);
    const size = (games * (games * share * (1 - share) + 1)) / (this.#spread / width ** 2 + 1);
    // It misses a little too often where a group has few wins.
    const { interval } = proportion(share * size, size, 0.75 * errorRate);
    return interval.map((end) => low + end * width) as Interval;
  }

  /** A small group may have had none of the rare scores, so it borrows the spread and skew of `all`. */
  scoreInterval(all: Moments, errorRate: number): Interval | null {
    const { games, mean } = this;
    const variance = Math.max(
      this.#spread / (games * (games - 1)),
      all.deviation ** 2 / this.#seats,
    );
    if (games < FEWEST_GAMES || variance === 0) return null;
    const t = criticalValue(errorRate, games - 1);
    const margin =
      (t + (Math.abs(all.skew) * (t * t - 1)) / (6 * Math.sqrt(games))) * Math.sqrt(variance);
    return [mean - margin, mean + margin];
  }
}

export class BalanceStudy {
  readonly #groups = new Map<string, Map<string | number, Group>>();
  readonly #crowded: string[] = [];
  readonly #scores = new Moments();
  readonly #lengths = new Frequencies({ column: MOVES, label: "length", range: [0, Infinity] });
  #games = 0;
  #draws = 0;
  #isUnforeseen = false;

  constructor(
    private readonly setup: Setup,
    private readonly measure: Measure,
  ) {
    const { seats, groups = [] } = setup.game;
    this.#groups.set(
      SEAT,
      new Map(Array.from({ length: seats! }, (_, seat) => [seat, new Group()])),
    );
    for (const by of groups.filter((name) => name !== SEAT)) this.#groups.set(by, new Map());
  }

  add(columns: ColumnValues): void {
    const seats = this.setup.game.seats!;
    const scores = seatColumns(seats).map((name) => columns[name] as Float64Array);
    const [wins, losses, moves, unforeseen] = [WINS, LOSSES, MOVES, UNFORESEEN].map(
      (name) => columns[name] as Uint32Array,
    );
    const errors = columns[AGENT_ERROR];
    const bySeat = [...this.#groups.get(SEAT)!.values()];
    const texts = [...this.#groups.keys()].slice(1).map((by) => ({
      by,
      values: scores.map((_, seat) => columns[groupColumn(by, seat, seats)] as string[]),
    }));
    for (let row = 0; row < moves.length; row++) {
      // A forfeit says nothing about the game.
      if (errors?.[row]) continue;
      this.#games++;
      if (unforeseen[row]) this.#isUnforeseen = true;
      if (wins[row] + losses[row] === 0) this.#draws++;
      this.#lengths.add(moves[row]);
      for (let seat = 0; seat < seats; seat++) {
        this.#scores.add(scores[seat][row]);
        bySeat[seat].add(scores[seat][row], 1);
      }
      for (const { by, values } of texts) this.#addGroups(by, values, scores, row);
    }
  }

  /** `values` and `scores` have a column for each seat. */
  #addGroups(by: string, values: string[][], scores: Float64Array[], row: number): void {
    const groups = this.#groups.get(by);
    if (!groups) return;
    for (let first = 0; first < values.length; first++) {
      const value = values[first][row];
      if (value === "" || values.findIndex((column) => column[row] === value) < first) continue;
      let total = 0;
      let seats = 0;
      for (let seat = first; seat < values.length; seat++) {
        if (values[seat][row] !== value) continue;
        total += scores[seat][row];
        seats++;
      }
      if (!groups.has(value)) groups.set(value, new Group());
      groups.get(value)!.add(total, seats);
    }
    if (groups.size <= MOST_GROUPS) return;
    this.#groups.delete(by);
    this.#crowded.push(by);
  }

  #balance(isExact: boolean): Balance[] {
    const { studies = 1, until, game } = this.setup;
    const tests = [...this.#groups.values()].reduce((count, { size }) => count + size, 0);
    const shared = ERROR_RATE / (tests * studies);
    const range = rangeOf(this.measure);
    const intervalOf = (group: Group, errorRate: number): Interval | null => {
      if (game.placeScores && !this.#isUnforeseen)
        return group.placeInterval(game.placeScores, errorRate);
      return (
        (group
          .scoreInterval(this.#scores, errorRate)
          ?.map((end) => clamp(end, range)) as Interval) ?? null
      );
    };
    return [...this.#groups].flatMap(([by, groups]) => {
      const rows = [...groups].map(([value, group]): Balance => {
        const errorRate = until ? nominalErrorRate(shared, group.games) : shared;
        return {
          by,
          value,
          games: group.games,
          score: group.mean,
          interval: isExact ? null : intervalOf(group, errorRate),
        };
      });
      return by === SEAT ? rows : rows.sort((a, b) => b.score - a.score);
    });
  }

  findings(
    isExact: boolean,
  ): Pick<Summary, "verdict" | "balance" | "draws" | "length"> | undefined {
    const length = this.#lengths.statistics();
    if (!length) return undefined;
    const balance = this.#balance(isExact);
    const draws = proportion(this.#draws, this.#games);
    const mean = this.#scores.mean;
    const sideOf = ({ score, interval }: Balance): number => {
      const [low, high] = isExact ? [score, score] : (interval ?? [mean, mean]);
      const slack = 1e-9 * Math.abs(mean);
      return Number(low > mean + slack) - Number(high < mean - slack);
    };
    const nameOf = ({ by, value }: Balance): string => `${by} ${value}`;
    const [strong, weak] = [1, -1].map((side) =>
      balance.filter((each) => sideOf(each) === side).sort((a, b) => side * (b.score - a.score)),
    );
    const scoreOf = (each: Balance): string =>
      `${nameOf(each)} scores ${formatNumber(each.score)}${inBrackets(each.interval)}`;
    const subjects = [...this.#groups.keys()].join(" or ");
    const spread =
      length.minimum < length.maximum
        ? ` on average, and from ${formatNumber(length.minimum)} to ${formatNumber(length.maximum)}`
        : "";
    const verdict = sentences(
      strong.length > 0
        ? `The game favours ${nameSome(strong.map(nameOf))}.`
        : weak.length > 0
          ? `The game is hard on ${nameSome(weak.map(nameOf))}.`
          : `${isExact ? "The games" : plural(this.#games, "game")} show no advantage for any ${subjects}.`,
      `With ${this.setup.agents[0].label} in every seat, ${new Intl.ListFormat("en-GB").format([
        `the mean score is ${formatNumber(mean)}`,
        ...[strong[0], weak[0]].filter(Boolean).map(scoreOf),
      ])}.`,
      this.#draws > 0
        ? `${formatPercent(draws.share)} of the games are draws.`
        : "No game was a draw.",
      `A game lasts ${formatNumber(length.mean)} ${length.mean === 1 ? "move" : "moves"}${spread}.`,
      this.#crowded.length > 0 &&
        `There are too many values of ${nameSome(this.#crowded)} to compare.`,
    );
    return { verdict, balance, draws, length };
  }
}

// Collects a log's rows by pair of players, so that no game counts twice and dependent games count once.

import { InputError } from "../../core/errors.js";
import { plural } from "../../stats/format.js";
import type { LoggedGame } from "../../tournament/standings.js";
import type { Column } from "../sheet/column.js";
import type { Sided } from "./sides.js";
import { chosenOf } from "../columns/names.js";

/** The rows of two players. */
interface Rows {
  first: string;
  second: string;
  /** The first player's points in each row. */
  points: number[];
  /** 1 for a row that names the second player first, and otherwise 0. */
  sides: number[];
  /** Empty if the rows have no IDs. */
  ids: number[];
}

/** The rows' positions, in groups of one ID. */
function* groupsOf({ points, ids }: Rows): Generator<number[]> {
  const order = Uint32Array.from(points.keys());
  const sorted = ids.every((id, i) => id >= (ids[i - 1] ?? id))
    ? order
    : order.toSorted((a, b) => ids[a] - ids[b]);
  let group: number[] = [];
  for (const [i, row] of sorted.entries()) {
    group.push(row);
    if (ids.length > 0 && ids[sorted[i + 1]] === ids[row]) continue;
    yield group;
    group = [];
  }
}

export class Meetings {
  readonly #chosen: Map<string, number>;
  readonly #rows = new Map<number, Rows>();
  /** Scores that wait for the other player's row, by pair, side and ID. */
  readonly #waiting = new Map<string, number[]>();
  #unfinished = 0;
  #hasGroups = false;
  #hadSecondRows = false;

  constructor(
    private readonly names: Map<string, string>,
    typed?: string[],
  ) {
    this.#chosen = new Map(
      chosenOf([...new Set(names.values())], typed).map((name, i) => [name, i]),
    );
  }

  /** Undefined if a player was not chosen, or plays itself. */
  #find(cells: string[]): { rows: Rows; pair: number; side: number } | undefined {
    const names = cells.map((cell) => this.names.get(cell)!);
    const [a, b] = names.map((name) => this.#chosen.get(name));
    if (a === undefined || b === undefined || a === b) return undefined;
    const [pair, side] = [Math.min(a, b) * this.#chosen.size + Math.max(a, b), Number(a > b)];
    if (!this.#rows.has(pair))
      this.#rows.set(pair, {
        first: names[side],
        second: names[1 - side],
        points: [],
        sides: [],
        ids: [],
      });
    return { rows: this.#rows.get(pair)!, pair, side };
  }

  /** `points` are those of the first of the `players`, or NaN if it has no result. */
  add(players: string[], points: number, id?: number): void {
    const { rows, side = 0 } = this.#find(players) ?? {};
    if (!rows) return;
    if (Number.isNaN(points)) return void this.#unfinished++;
    rows.points.push(side ? 1 - points : points);
    rows.sides.push(side);
    if (id !== undefined) rows.ids.push(id);
  }

  /** Adds a game once both of its rows have come. The higher score wins. */
  addScore(players: string[], score: number, id: number): void {
    const found = this.#find(players);
    if (!found) return;
    const [own, other] = [found.side, 1 - found.side].map((side) => `${found.pair} ${side} ${id}`);
    const theirs = this.#waiting.get(other)?.shift();
    if (theirs === undefined)
      return void (this.#waiting.get(own)?.push(score) ?? this.#waiting.set(own, [score]));
    if (this.#waiting.get(other)!.length === 0) this.#waiting.delete(other);
    this.#hadSecondRows = true;
    this.add(players, score === theirs ? 0.5 : (1 + Math.sign(score - theirs)) / 2, id);
  }

  /** Where each game has a row for both of its players, keeps one. */
  dropSecondRows(): void {
    const twoSided = [...this.#rows.values()].filter(
      ({ sides }) => sides.includes(0) && sides.includes(1),
    );
    const isMirrored = ({ points, sides }: Rows): boolean =>
      [0, 0.5, 1].every(
        (value) =>
          points.reduce(
            (excess, each, i) => excess + (each === value ? 2 * sides[i] - 1 : 0),
            0,
          ) === 0,
      );
    const odd = twoSided.find((rows) => !isMirrored(rows));
    if (!odd) {
      this.#hadSecondRows = twoSided.length > 0;
      for (const rows of twoSided) {
        for (const field of ["points", "ids", "sides"] as const)
          rows[field] = rows[field].filter((_, i) => rows.sides[i] === 0);
      }
    } else if (new Set(odd.ids).size === odd.ids.length) {
      throw new InputError(
        `the rows of ${odd.first} against ${odd.second} do not mirror those of ${odd.second} against ${odd.first}: ` +
          "if each row is a separate game, add --unpaired; otherwise name the column that identifies a game with --pair-by",
      );
    }
  }

  *games(): Generator<LoggedGame> {
    const [lone] = this.#waiting.keys();
    if (lone) {
      const { first, second } = this.#rows.get(parseInt(lone))!;
      throw new InputError(
        `a game of ${first} and ${second} has the score of only one of them: put each game's two rows together, or name the column that identifies a game with --pair-by`,
      );
    }
    for (const rows of this.#rows.values()) {
      for (const group of groupsOf(rows)) {
        this.#hasGroups ||= group.length > 1;
        yield {
          first: rows.first,
          second: rows.second,
          points: group.map((row) => rows.points[row]),
        };
      }
    }
  }

  /** The results by who had the first side. Dependent games count once between them. */
  bySide(players: string[]): Sided[] {
    return [...this.#rows.values()].flatMap((rows) => {
      const sums = [0, 1].map(() => ({ count: 0, points: 0, squares: 0 }));
      for (const group of groupsOf(rows)) {
        sums.forEach((sum, side) => {
          const own = group.filter((row) => rows.sides[row] === side);
          if (own.length === 0) return;
          const mean = own.reduce((total, row) => total + rows.points[row], 0) / own.length;
          sum.count++;
          sum.points += mean;
          sum.squares += mean ** 2;
        });
      }
      const pair = [rows.first, rows.second].map((name) => players.indexOf(name));
      return sums.flatMap(({ count, points, squares }, side) => {
        const [first, second, mean] = [pair[side], pair[1 - side], points / count];
        const share = side ? 1 - mean : mean;
        return count ? { first, second, share, count, squares: squares - points * mean } : [];
      });
    });
  }

  /** Sentences for the verdict, once the games have been read. */
  notes(key: Column[]): string[] {
    return [
      this.#hadSecondRows && "The two rows of each game count once.",
      this.#hasGroups &&
        `Two players' rows with the same ${key.map(({ name }) => name).join(" and ")} count as one sample.`,
      this.#unfinished > 0 &&
        `The ratings leave out ${plural(this.#unfinished, "row")} with no result.`,
    ].filter((note) => note !== false);
  }
}

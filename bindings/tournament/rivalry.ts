// Two agents of a league, over all the pairings in which they share a table.

import type { Game } from "../core/game.js";
import { duelColumns } from "../core/sides.js";
import { Alignment } from "../stats/counting/alignment.js";
import type { ColumnValues } from "../stats/findings.js";
import { meanOf } from "./field.js";
import { Meeting, type Results, resultsIn, sharesByScore } from "./meeting.js";

/** `sides` has the columns of each side of a pairing. */
export function duelIn(sides: ColumnValues[], side: number, other: number): ColumnValues {
  const counts = duelColumns(side, other).map((name) => sides[0][name]);
  const own = resultsIn(sides[side]);
  // With two seats, an agent's own counts are those against the other.
  const [wins, draws, losses] = counts[0] ? counts : [own.wins, own.draws, own.losses];
  return { wins, draws, losses, own: sides[side].score, other: sides[other].score };
}

/** An episode counts once every one of the pairings has played it, so that they all weigh the same. */
export class Rivalry {
  readonly meeting: Meeting;
  /** Their labels. */
  readonly pairings: string[] = [];
  #alignment?: Alignment;
  #hasEnded = false;

  constructor(
    first: string,
    second: string,
    private readonly game: Game,
  ) {
    this.meeting = new Meeting(first, second);
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  /** One of its pairings has stopped, so the others can add nothing. */
  end(): void {
    this.#hasEnded = true;
  }

  /** `duel` is from `duelIn`. */
  add(pairing: string, duel: ColumnValues): void {
    if (this.#hasEnded) return;
    this.#alignment ??= new Alignment(this.pairings);
    for (const stretch of this.#alignment.add(pairing, duel))
      this.meeting.add(this.#joined([...stretch.values()] as Record<string, Float64Array>[]));
  }

  #joined(parts: Record<string, Float64Array>[]): Results {
    const { seats, placeScores } = this.game;
    const join = (name: string, cell: typeof meanOf): Float64Array => {
      const cells = parts.map((part) => part[name]);
      return parts.length === 1
        ? cells[0]
        : Float64Array.from(cells[0], (_, row) => cell(cells, row));
    };
    const [wins, draws, losses] = ["wins", "draws", "losses"].map((name) =>
      join(name, (cells, row) => cells.reduce((sum, each) => sum + each[row], 0)),
    );
    const results: Results = {
      wins,
      draws,
      losses,
      scores: [join("own", meanOf), join("other", meanOf)],
    };
    if (seats === 2 || !placeScores) return results;
    return sharesByScore(results, () => placeScores[1] - placeScores[0]);
  }
}

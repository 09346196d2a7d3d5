// Two agents of a league, over all the pairings in which they share a table.

import type { Game } from "../core/game.js";
import { Alignment } from "../stats/counting/alignment.js";
import type { ColumnValues } from "../stats/findings.js";
import { meanOf } from "./field.js";
import { Meeting, type Results, resultsIn, sharesByScore } from "./meeting.js";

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
    const {
      scores: [own, other],
      ...counts
    } = resultsIn(duel);
    this.#alignment ??= new Alignment(this.pairings);
    for (const stretch of this.#alignment.add(pairing, { ...counts, own, other }))
      this.meeting.add(this.#joined([...stretch.values()] as Record<string, Float64Array>[]));
  }

  #joined(parts: Record<string, Float64Array>[]): Results {
    const { paysUnevenly, placeScores } = this.game;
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
    if (!paysUnevenly || !placeScores) return results;
    return sharesByScore(results, () => placeScores[1] - placeScores[0]);
  }
}

// At a table of more than two seats, counts who was ahead of whom.

import type { Shard } from "../core/game.js";
import { duelColumns } from "../core/sides.js";
import type { Columns } from "../core/types.js";
import type { Description } from "./description.js";
import type { SeatedGame } from "./lineup.js";
import { Mean } from "./rows.js";
import { scoresByForfeit } from "./scoring.js";
import type { Outcome } from "./table.js";

/** Taken about the first score, so that rounding cannot break a tie. */
function meanAt(scores: readonly number[], seats: number[]): number {
  const first = scores[seats[0]];
  return first + seats.reduce((sum, seat) => sum + (scores[seat] - first), 0) / seats.length;
}

export class Duels {
  readonly columns: Columns = {};
  readonly #pairs: { sides: number[]; counts: Uint32Array[]; means: Mean[] }[] = [];
  #row = 0;

  /** In a league every two sides are a pair. Otherwise the agent is paired with each opponent. */
  constructor(
    private readonly description: Description,
    { start, end, mutual }: Shard,
    sides: number,
  ) {
    for (let side = 0; side < (mutual ? sides : 1); side++) {
      for (let other = side + 1; other < sides; other++) {
        const names = duelColumns(side, other);
        const counts = names
          .slice(0, 3)
          .map((name) => (this.columns[name] = new Uint32Array(end - start)));
        const means = names
          .slice(3)
          .map((name) => new Mean((this.columns[name] = new Float64Array(end - start))));
        this.#pairs.push({ sides: [side, other], counts, means });
      }
    }
  }

  /** An agent with several seats has the mean of their scores. A forfeit is behind all the others. */
  add({ scores: given, forfeit }: Outcome, { seatsOf }: SeatedGame): void {
    const scores = given ?? scoresByForfeit(this.description, forfeit!.seat);
    for (const { sides, counts, means } of this.#pairs) {
      const [own, other] = sides.map((side) => seatsOf[side]);
      if (other.length === 0) continue;
      const marks = [meanAt(scores, own), meanAt(scores, other)];
      const lead = forfeit
        ? Number(other.includes(forfeit.seat)) - Number(own.includes(forfeit.seat))
        : Math.sign(marks[0] - marks[1]);
      counts[1 - lead][this.#row]++;
      for (const [i, mean] of means.entries()) mean.add(marks[i]);
    }
  }

  endEpisode(): void {
    for (const { means } of this.#pairs) for (const mean of means) mean.write(this.#row);
    this.#row++;
  }
}

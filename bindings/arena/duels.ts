// At a league's table of more than two seats, counts who was ahead of whom.

import type { Range } from "../core/game.js";
import { duelColumns } from "../core/sides.js";
import type { Columns } from "../core/types.js";
import type { SeatedGame } from "./lineup.js";
import type { Outcome } from "./table.js";

/** An agent with several seats has the mean of their scores. A forfeit is behind all the others. */
function markOf({ scores, forfeit }: Outcome, seats: number[]): number {
  if (forfeit) return seats.includes(forfeit.seat) ? -1 : 0;
  // Taken about the first score, so that rounding cannot break a tie.
  const first = scores![seats[0]];
  return first + seats.reduce((sum, seat) => sum + (scores![seat] - first), 0) / seats.length;
}

export class Duels {
  readonly columns: Columns = {};
  readonly #pairs: { side: number; other: number; counts: Uint32Array[] }[] = [];

  constructor(
    sides: number,
    private readonly range: Range,
  ) {
    for (let side = 0; side < sides; side++) {
      for (let other = side + 1; other < sides; other++) {
        const counts = duelColumns(side, other).map(
          (name) => (this.columns[name] = new Uint32Array(range.end - range.start)),
        );
        this.#pairs.push({ side, other, counts });
      }
    }
  }

  add(outcome: Outcome, { seatsOf }: SeatedGame, episode: number): void {
    const marks = seatsOf.map((seats) => markOf(outcome, seats));
    for (const { side, other, counts } of this.#pairs) {
      counts[1 - Math.sign(marks[side] - marks[other])][episode - this.range.start]++;
    }
  }
}

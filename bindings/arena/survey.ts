// What a few random games show of a game's rules: its columns, and what kind of contest it is.

import { groupColumn, scoreColumns, THINKING_COLUMNS } from "../core/sides.js";
import { type Description, scoreRange } from "./description.js";
import type { SeatedGame } from "./lineup.js";
import { typesIn } from "./results.js";
import { refuseMeasures } from "./rows.js";
import { scoringOf } from "./scoring.js";
import type { Outcome } from "./table.js";

const MOST_GAMES = 2000;
const LEAST_GAMES = 12;
const MOST_MOVES = 5000;
/** Past the episodes that a table checks strictly, which is slow. */
const FIRST_EPISODE = 1000;

export type Surveyed = Pick<Description, "columns" | "groups" | "survey">;

/** `game` has a random agent in every seat. */
export async function survey(
  game: SeatedGame,
  description: Description,
  { hasClock, hasMeasures }: { hasClock: boolean; hasMeasures: boolean },
): Promise<Surveyed> {
  const [{ seats }, range] = [description, scoreRange(description)];
  const own = [...scoreColumns(seats), ...(hasClock ? THINKING_COLUMNS : [])];
  const measured: Description["columns"] = {};
  const results: number[][] = [];
  const lengths = new Set<number>();
  let [games, moves, usesChance] = [0, 0, false];

  function note(outcome: Outcome): void {
    games++;
    moves += outcome.length;
    lengths.add(outcome.length);
    usesChance ||= outcome.rulesUsedChance;
    if (outcome.isCutOff && results.length > 0) return;
    if (!outcome.isCutOff) results.push([...outcome.scores!]);
    for (let seat = 0; seat < seats; seat++) {
      const values = outcome.measures(seat);
      if (values === undefined) return;
      const types = typesIn(values, [...own, ...THINKING_COLUMNS], refuseMeasures);
      // A null tells nothing of its type. A key that the first game lacks is for the run to refuse.
      for (const [name, type] of Object.entries(types)) {
        const isFirst = games === 1 && seat === 0;
        if (isFirst || (type === "text" && name in measured)) measured[name] = type;
      }
    }
  }

  if (hasMeasures) note(await game.play(0));
  const isNeeded = seats > 1 || hasMeasures;
  try {
    while (isNeeded && games < MOST_GAMES && (games < LEAST_GAMES || moves < MOST_MOVES)) {
      note(await game.play(FIRST_EPISODE + games));
    }
  } catch {
    // A fault of the rules is for the run to meet, in an episode that the user can replay.
  }

  const groups = Object.keys(measured).filter((name) => measured[name] === "text");
  const numbers = [...own, ...Object.keys(measured).filter((name) => !groups.includes(name))];
  const texts = groups.flatMap((name) =>
    Array.from({ length: seats }, (_, seat) => groupColumn(name, seat, seats)),
  );
  return {
    columns: Object.fromEntries([
      ...numbers.map((name) => [name, "float64"]),
      ...texts.map((name) => [name, "text"]),
    ]),
    groups: groups.length > 0 ? groups : undefined,
    survey:
      seats > 1
        ? {
            ...scoringOf(results, range),
            usesChance,
            meanLength: moves / (games || 1),
            lengthVaries: lengths.size > 1,
          }
        : undefined,
  };
}

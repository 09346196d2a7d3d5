// The columns of a game with seats. Those whose names start with $ are for the verdict: like
// `RECORD`, they are stored and never shown.

import type { Columns } from "./types.js";

/** The mean score of the other seats. */
export const OPPONENT_SCORE = "opponentScore";

/** In a run with a clock, the agent's mean and longest time for a move. */
export const THINKING_COLUMNS = ["meanMilliseconds", "longestMilliseconds"];

/** An episode's games by the agent's result. With more seats, it is compared with each of the others. */
export const [WINS, DRAWS, LOSSES] = ["$wins", "$draws", "$losses"];
/** The games that reached the limit of moves. */
export const CUT_OFF = "$cutOff";
/** The moves of all the games. */
export const MOVES = "$moves";
/** Whether the rules or an agent drew a random number. */
export const USED_CHANCE = "$usedChance";
/** Whether some game's scores were of a kind that the game's survey did not meet. */
export const UNFORESEEN = "$unforeseen";
/** The hash of each of an episode's games. It is slow to take, so only the first episodes have it. */
export const fingerprintColumn = (game: number): string => `$game${game}`;
export const FINGERPRINTED_EPISODES = 200;

/** The agent's score from each seat. With one seat, `score` says it all. */
export function seatColumns(seats: number): string[] {
  return seats > 1 ? Array.from({ length: seats }, (_, seat) => `seat${seat}`) : [];
}

export function scoreColumns(seats: number): string[] {
  return ["score", ...seatColumns(seats), ...(seats > 1 ? [OPPONENT_SCORE] : [])];
}

/** The text column with a seat's value of a measure such as "faction". */
export const groupColumn = (measure: string, seat: number, seats: number): string =>
  seats > 1 ? `seat${seat}.${measure}` : measure;

/** At a table of more than two seats: one side's wins, draws and losses against another, and both scores. */
export const duelColumns = (side: number, other: number): string[] =>
  [WINS, DRAWS, LOSSES, "$own", "$other"].map((name) => `${name}.${side}.${other}`);

/** In the rows of a pairing, each further agent's columns follow the first's under a prefix. */
const RIVAL = /^\$rival\d*\./;
const prefixOf = (side: number): string => (side > 1 ? `$rival${side}.` : side ? "$rival." : "");

export function joinSides(sides: Columns[]): Columns {
  return Object.fromEntries(
    sides.flatMap((columns, side) =>
      Object.entries(columns).map(([name, cells]) => [prefixOf(side) + name, cells]),
    ),
  );
}

export function sideIn(columns: Columns, side: number): Columns {
  const entries = Object.entries(columns).filter(
    ([name]) => (RIVAL.exec(name)?.[0] ?? "") === prefixOf(side),
  );
  return Object.fromEntries(entries.map(([name, cells]) => [name.replace(RIVAL, ""), cells]));
}

export function shownColumns(columns: Columns): Columns {
  return Object.fromEntries(Object.entries(columns).filter(([name]) => !name.startsWith("$")));
}

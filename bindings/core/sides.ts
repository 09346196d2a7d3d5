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
/** The hash of a game, by the agent's seat. It is slow to take, so only the first episodes have it. */
export const fingerprintColumn = (seat: number): string => `$game${seat}`;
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

/** In the rows of a pairing, the rival's own columns follow the agent's under this prefix. */
const RIVAL = "$rival.";

export function joinSides(own: Columns, rival: Columns): Columns {
  const others = Object.entries(rival).map(([name, cells]) => [RIVAL + name, cells]);
  return { ...own, ...Object.fromEntries(others) };
}

export function sideIn(columns: Columns, side: "own" | "rival"): Columns {
  const entries = Object.entries(columns).filter(
    ([name]) => name.startsWith(RIVAL) === (side === "rival"),
  );
  return Object.fromEntries(entries.map(([name, cells]) => [name.replace(RIVAL, ""), cells]));
}

export function shownColumns(columns: Columns): Columns {
  return Object.fromEntries(Object.entries(columns).filter(([name]) => !name.startsWith("$")));
}

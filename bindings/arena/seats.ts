/** The mean score of the other seats. */
export const OPPONENT_SCORE = "opponentScore";

/** The agent's score from each seat. With one seat, `score` says it all. */
export function seatColumns(seats: number): string[] {
  return seats > 1 ? Array.from({ length: seats }, (_, seat) => `seat${seat}`) : [];
}

export function scoreColumns(seats: number): string[] {
  return ["score", ...seatColumns(seats), ...(seats > 1 ? [OPPONENT_SCORE] : [])];
}

/** In a run with a clock, the agent's mean and longest time for a move. */
export const THINKING_COLUMNS = ["meanMilliseconds", "longestMilliseconds"];

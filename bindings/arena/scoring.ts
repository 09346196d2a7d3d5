// What the scores of a game mean, as far as a survey of random games shows it.

import { type Description, scoreRange, type Survey } from "./description.js";

const isNear = (a: number, b: number): boolean =>
  Math.abs(a - b) <= 1e-9 * (1 + Math.abs(a) + Math.abs(b));

function totalOf(scores: readonly number[]): number {
  let total = 0;
  for (const score of scores) total += score;
  return total;
}

/** Whether each seat that a player is ahead of adds the same to its score. */
function paysEvenly(results: number[][]): boolean {
  const points = results.flatMap((scores) =>
    scores.map((score) => [
      totalOf(scores.map((other) => Math.sign(score - other))),
      score - totalOf(scores) / scores.length,
    ]),
  );
  const [most, paid] = points.reduce((a, b) => (a[0] > b[0] ? a : b));
  return points.every(([lead, score]) => isNear(score, (paid * lead) / most));
}

/** `results` has the scores of each game. */
export function scoringOf(
  results: number[][],
  [low, high]: [number, number],
): Pick<Survey, "scoring" | "total" | "ends" | "paysUnevenly"> {
  const total = totalOf(results[0] ?? []);
  // Where random players always tie, the seats may well be partners who never score.
  const hasWinners = results.some((scores) => scores.some((score) => score !== scores[0]));
  if (results.some((scores) => !isNear(totalOf(scores), total))) return { scoring: "free" };
  if (!hasWinners) {
    // Unless each tie is worth half of a win, as a draw is.
    const ends: [number, number] = high - low < Infinity ? [low, high] : [0, 1];
    const isDraw = results[0]?.length === 2 && total === ends[0] + ends[1];
    return isDraw ? { scoring: "places", total, ends } : { scoring: "free" };
  }
  const byPlaces = new Map<string, number[]>();
  for (const scores of results) {
    const sorted = scores.toSorted((a, b) => a - b);
    const ties = sorted.map((score) => sorted.indexOf(score)).join();
    if (!byPlaces.has(ties)) byPlaces.set(ties, sorted);
    if (byPlaces.get(ties)!.some((score, i) => !isNear(score, sorted[i]))) {
      return { scoring: "constant", total };
    }
  }
  const all = [...byPlaces.values()].flat();
  const ends: [number, number] = [Math.min(...all), Math.max(...all)];
  // A range that reaches past both places warns of rare results that are worth more than a win.
  const hasRoom = high - low < Infinity && low < ends[0] && high > ends[1];
  if (hasRoom) return { scoring: "constant", total };
  return {
    scoring: "places",
    total,
    ends,
    ...(!paysEvenly([...byPlaces.values()]) && { paysUnevenly: true }),
  };
}

/** Whether these scores could not have come from a game that is as its survey says. */
export function isUnforeseen({ total, ends }: Survey, scores: readonly number[]): boolean {
  if (total === undefined) return false;
  if (!isNear(totalOf(scores), total)) return true;
  if (!ends) return false;
  if (scores.length > 2) return scores.some((score) => score < ends[0] || score > ends[1]);
  return scores[0] !== scores[1] && !isNear(Math.abs(scores[0] - scores[1]), ends[1] - ends[0]);
}

/**
 * The seat that forfeits gets the worst score. The others gain what it loses if the scores have a
 * constant sum. If not, they may be its partners, so they get no score at all.
 */
export function scoresByForfeit(description: Description, forfeiter: number): number[] {
  const { seats, survey } = description;
  const [low, high] = survey?.ends ?? scoreRange(description);
  const others =
    survey?.total === undefined ? NaN : Math.min(high, (survey.total - low) / (seats - 1));
  const scores = Array.from({ length: seats }, (_, seat) => (seat === forfeiter ? low : others));
  return Number.isFinite(low) ? scores : scores.fill(NaN);
}

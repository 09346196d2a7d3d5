// Elo ratings from the results of every pair: the Bradley-Terry model, with a sandwich variance
// that takes each pair's spread as it was, so draws and paired games narrow the intervals.

/** What `first` took of the points, from 0 to 1 in each episode. */
export interface Meeting {
  first: number;
  second: number;
  count: number;
  sum: number;
  squares: number;
}

type Matrix = number[][];

const ELO_PER_LOGIT = 400 / Math.LN10;
const MAX_STEPS = 200;

/** Half a won and half a lost episode keep a perfect result finite, and its variance above zero. */
export function estimateOf({ count, sum, squares }: Meeting): { share: number; variance: number } {
  const share = (sum + 0.5) / (count + 1);
  return { share, variance: ((squares + 0.5) / (count + 1) - share ** 2) / count };
}

function laplacian(
  size: number,
  meetings: Meeting[],
  weightOf: (meeting: Meeting) => number,
): Matrix {
  const matrix = Array.from({ length: size }, () => Array<number>(size).fill(0));
  for (const meeting of meetings) {
    const [{ first, second }, weight] = [meeting, weightOf(meeting)];
    matrix[first][first] += weight;
    matrix[second][second] += weight;
    matrix[first][second] -= weight;
    matrix[second][first] -= weight;
  }
  return matrix;
}

/** Gauss-Jordan. The matrix is positive definite, so it needs no pivoting. */
function inverse(matrix: Matrix): Matrix {
  const rows = matrix.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  for (let i = 0; i < rows.length; i++) {
    const pivot = rows[i].map((value) => value / rows[i][i]);
    for (const [k, row] of rows.entries())
      rows[k] = k === i ? pivot : row.map((value, j) => value - row[i] * pivot[j]);
  }
  return rows.map((row) => row.slice(rows.length));
}

const dot = (a: number[], b: number[]): number =>
  a.reduce((sum, value, i) => sum + value * b[i], 0);
/** Of symmetric matrices, or of any whose right one is. */
const product = (a: Matrix, b: Matrix): Matrix =>
  a.map((row) => b.map((column) => dot(row, column)));

/** The ratings, whose mean is 0, and their covariance. */
export function fitElo(
  size: number,
  meetings: Meeting[],
): { ratings: number[]; covariance: Matrix } {
  let logits = Array<number>(size).fill(0);
  let sensitivity: Matrix = [];
  const expected = ({ first, second }: Meeting): number =>
    1 / (1 + Math.exp(logits[second] - logits[first]));
  for (let step = 0, longest = 1; step < MAX_STEPS && longest > 1e-10; step++) {
    const surprises = Array<number>(size).fill(0);
    for (const meeting of meetings) {
      const surprise = estimateOf(meeting).share - expected(meeting);
      surprises[meeting.first] += surprise;
      surprises[meeting.second] -= surprise;
    }
    const slopes = laplacian(
      size,
      meetings,
      (meeting) => expected(meeting) * (1 - expected(meeting)),
    );
    // A constant in every cell fixes the mean, which the results leave free.
    sensitivity = inverse(slopes.map((row) => row.map((slope) => slope + 1 / size)));
    const moves = sensitivity.map((row) => dot(row, surprises));
    longest = Math.max(...moves.map(Math.abs));
    logits = logits.map((logit, i) => logit + moves[i] / Math.max(1, longest));
  }
  const noise = laplacian(size, meetings, (meeting) => estimateOf(meeting).variance);
  return {
    ratings: logits.map((logit) => ELO_PER_LOGIT * logit),
    covariance: product(product(sensitivity, noise), sensitivity).map((row) =>
      row.map((value) => ELO_PER_LOGIT ** 2 * value),
    ),
  };
}

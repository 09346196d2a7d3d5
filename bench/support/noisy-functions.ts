// Losses with a known least value of 0, for tuners. bench/peers/tuners.py has the same three.

export const BOUND = 5;
export const START = -2;

const target = (i: number): number => (i % 2 ? -1.5 : 2.2);

export const LOSSES = {
  /** Its axes are tilted and of different lengths, and one side of each is three times as steep. */
  bowl(x: number[]): number {
    let [total, carried] = [0, 0];
    for (const [i, value] of x.entries()) {
      carried = 0.6 * carried + value - target(i);
      total += 10 ** (i / (x.length - 1)) * (carried > 0 ? 3 : 1) * carried ** 2;
    }
    return total;
  },
  /** Rosenbrock's. */
  valley: (x: number[]): number =>
    x
      .slice(1)
      .reduce(
        (sum, b, i) => sum + 100 * (0.4 * b - (0.4 * x[i]) ** 2) ** 2 + (1 - 0.4 * x[i]) ** 2,
        0,
      ),
  /** Two parameters in three have no effect. */
  idle: (x: number[]): number =>
    x.reduce((sum, value, i) => sum + (i % 3 ? 0 : (value - target(i)) ** 2), 0),
};

export type LossName = keyof typeof LOSSES;

/** As a share of the loss at the start. */
export const remainingLoss = (name: LossName, point: number[]): number =>
  LOSSES[name](point) / LOSSES[name](point.map(() => START));

export const normal = (random: () => number): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

// The normal, t and binomial distributions, as far as the tests and intervals need them.

import { exp, log, log1p } from "./portable-math.js";

const PRECISION = 1e-15;
const LOG_ROOT_TWO_PI = log(2 * Math.PI) / 2;

/** What Stirling's formula leaves out of log Γ(x). */
function stirlingError(x: number): number {
  if (x < 20) return stirlingError(x + 1) + (x + 0.5) * log1p(1 / x) - 1;
  const r = 1 / (x * x);
  return (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r / 1680))) / x;
}

/** Written so that nothing large cancels, as it would in a sum of three log Γ. */
export function logBeta(a: number, b: number): number {
  const main = -a * log1p(b / a) - b * log1p(a / b) + log(1 / a + 1 / b) / 2;
  return LOG_ROOT_TWO_PI + main + stirlingError(a) + stirlingError(b) - stirlingError(a + b);
}

/** 1 / (1 + term(1) / (1 + term(2) / …)), by Lentz's method. */
function continuedFraction(term: (i: number) => number): number {
  let [value, c, d] = [1, Infinity, 1];
  for (let i = 1, settled = 0; settled < 2; i++) {
    const numerator = term(i);
    d = 1 / (1 + numerator * d || Number.MIN_VALUE);
    c = 1 + numerator / c || Number.MIN_VALUE;
    value *= c * d;
    settled = Math.abs(c * d - 1) > PRECISION ? 0 : settled + 1;
  }
  return value;
}

/** The regularised incomplete beta function at x = odds / (1 + odds). */
function incompleteBeta(odds: number, a: number, b: number): number {
  if (odds > (a + 1) / (b + 1)) return 1 - incompleteBeta(1 / odds, b, a);
  const x = odds / (1 + odds);
  const front = exp(-a * log1p(1 / odds) - b * log1p(odds) - logBeta(a, b)) / a;
  const term = (i: number): number => {
    const m = i >> 1;
    return (x * (i % 2 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + i - 1) * (a + i));
  };
  return front * continuedFraction(term);
}

function density(t: number, degrees: number): number {
  if (degrees === Infinity) return exp((-t * t) / 2 - LOG_ROOT_TWO_PI);
  const power = (-(degrees + 1) / 2) * log1p((t * t) / degrees);
  return exp(power - logBeta(degrees / 2, 0.5)) / Math.sqrt(degrees);
}

/** The chance that Student's t is further from zero than `t`. Infinite degrees give the normal. */
export function tails(t: number, degrees = Infinity): number {
  if (degrees < Infinity) return incompleteBeta(degrees / (t * t), degrees / 2, 0.5);
  const z = Math.abs(t);
  if (z > 2) return ((2 * density(z, degrees)) / z) * continuedFraction((i) => i / (z * z));
  let sum = 0;
  for (let term = z, i = 3; term > PRECISION * sum; term *= (z * z) / i, i += 2) sum += term;
  return 1 - 2 * density(z, degrees) * sum;
}

/** The inverse of `tails`, by Newton's method on logarithms, where it is concave. */
export function criticalValue(chance: number, degrees = Infinity): number {
  if (chance >= 1) return 0;
  let t = Math.sqrt(-2 * log(chance));
  for (let i = 0, step = 1; i < 50 && Math.abs(step) > 1e-9; i++) {
    const beyond = tails(t, degrees);
    step = (log(beyond / chance) * beyond) / (2 * t * density(t, degrees));
    t *= exp(step);
  }
  return t;
}

/** The chance that a fair coin splits at least as unevenly. */
export function signTest(heads: number, others: number): number {
  const [fewer, more] = [Math.min(heads, others), Math.max(heads, others)];
  if (fewer === 0) return Math.min(1, 2 ** (1 - more));
  return Math.min(1, 2 * incompleteBeta(1, more, fewer + 1));
}

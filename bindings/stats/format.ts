// Numbers as people read them, the same on every machine.

import type { Interval, Proportion } from "./types.js";

const withDigits = (options: Intl.NumberFormatOptions): ((value: number) => string) => {
  let format: Intl.NumberFormat | undefined;
  return (value) => (format ??= new Intl.NumberFormat("en-US", options)).format(value);
};
const whole = withDigits({ maximumFractionDigits: 0 });
const tenths = withDigits({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
const threeDigits = withDigits({ maximumSignificantDigits: 3 });

export const roughly = withDigits({ maximumSignificantDigits: 2 });

export function formatNumber(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  if (Number.isInteger(value) || size >= 100_000) return whole(value + 0);
  return size >= 10 ? tenths(value) : threeDigits(value);
}

export function formatInterval(interval: Interval | null | undefined): string {
  if (!interval) return "–";
  let ends = interval.map(formatNumber);
  // Ends that are rounded to one number would look certain.
  const wholeDigits = Math.ceil(Math.log10(Math.abs(interval[1]) + 1));
  for (let digits = Math.max(4, wholeDigits + 1); ends[0] === ends[1] && digits <= 15; digits++) {
    ends = interval.map(withDigits({ maximumSignificantDigits: digits }));
  }
  return ends.join(" to ");
}

export function formatPercent(share: number): string {
  const percent = 100 * share;
  if (percent > 99.9 && percent < 100) return ">99.9%";
  return `${percent >= 1 && percent < 100 ? tenths(percent) : roughly(percent)}%`;
}

export function formatProportion({ share, interval: [low, high] }: Proportion): string {
  return `${formatPercent(share)}\n(${formatPercent(low)} to ${formatPercent(high)})`;
}

export function plural(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Near 1, with the digits that tell it from 1. */
export function formatRatio(ratio: number): string {
  if (ratio >= 1000) return `${whole(Number(ratio.toPrecision(3)))}×`;
  return `${Math.abs(ratio - 1) < 0.02 ? ratio.toFixed(3) : threeDigits(ratio)}×`;
}

import type { Histograms } from "../../core/view/sections.js";
import { greatestCommonDivisor } from "../../stats/divisor.js";

export interface Bar {
  label: string;
  from: number;
  to: number;
  /** As a share of the row's tallest bar. */
  height: number;
}

/** Cuts all rows' values into the same bins, about `count` of them. */
export function binned({ rows: all, logarithmic }: Histograms, count: number): Bar[] {
  // A logarithmic axis has no place for 0, and one such value must not take the others with it.
  const rows = all.map(({ label, counts }) => ({
    label,
    counts: logarithmic ? counts.filter(([value]) => value > 0) : counts,
  }));
  const [scale, unscale] = logarithmic ? [Math.log, Math.exp] : [Number, Number];
  const values = rows.flatMap(({ counts }) => counts.map(([value]) => value));
  const least = scale(values.reduce((a, b) => Math.min(a, b), Infinity));
  const span = scale(values.reduce((a, b) => Math.max(a, b), -Infinity)) - least;

  // Values on a lattice, such as multiples of 4, need bins of whole steps or they show a false comb.
  const onLattice = !logarithmic && values.every(Number.isInteger);
  const step = onLattice
    ? values.reduce((d, value) => greatestCommonDivisor(value - least, d), 0)
    : 0;
  const width = (step ? Math.ceil(span / count / step) * step : span / count) || 1;
  const origin = least - (span === 0 ? width : step) / 2;

  return rows.flatMap(({ label, counts }) => {
    const bins = new Map<number, number>();
    for (const [value, times] of counts) {
      const bin = Math.floor((scale(value) - origin) / width);
      bins.set(bin, (bins.get(bin) ?? 0) + times);
    }
    const tallest = Math.max(...bins.values());
    return [...bins].map(([bin, times]) => ({
      label,
      from: unscale(origin + bin * width),
      to: unscale(origin + (bin + 1) * width),
      height: times / tallest,
    }));
  });
}

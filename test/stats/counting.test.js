// The counting kernel, held against the same values counted a few at a time, which never uses it.

import fc from "fast-check";
import { expect, test } from "vitest";
import { addDifferences } from "../../bindings/stats/counting/all-differences.ts";
import { Differences, LOST } from "../../bindings/stats/counting/differences.ts";
import { Frequencies } from "../../bindings/stats/counting/frequencies.ts";
import { stream } from "../support/random.js";

const ODD_VALUES = [0, 32767, 32768, -1, 0.5, 2 ** 32, 2 ** 52 + 1, 1e300, NaN];

/** Whole numbers, of which one may be replaced by `odd`. */
function drawn(seed, length, odd) {
  const random = stream(seed, 0, 0);
  const values = Float64Array.from({ length }, () => Math.floor(3000 * random() * random()));
  if (odd !== null) values[seed % 2 ? length - 1 : Math.floor(random() * length)] = odd;
  return values;
}

test.each([null, ...ODD_VALUES])("frequencies are exact with %s among the values", (odd) => {
  for (const [seed, length] of [4096, 4097, 5002, 65_535, 65_536, 65_537].entries()) {
    const [together, singly] = [new Frequencies(), new Frequencies()];
    const floats = drawn(seed, length, odd);
    for (const values of [floats, Uint32Array.from(floats)]) {
      together.addAll(values);
      for (const value of values) singly.add(value);
    }
    expect(together.counts()).toEqual(singly.counts());
  }
});

test("the differences of many pairs are the same to the last bit", () => {
  const lengths = fc.noBias(fc.integer({ min: 1, max: 7000 }));
  const odds = fc.array(fc.constantFrom(null, null, NaN, LOST, 0.1), {
    minLength: 2,
    maxLength: 5,
  });
  const property = fc.property(fc.nat(), lengths, odds, (seed, length, list) => {
    const values = list.map((odd, i) => drawn(seed + i, length, odd).map((value) => value / 7));
    const pairs = values.flatMap((_, second) =>
      values
        .slice(0, second)
        .map((__, first) => ({ differences: new Differences(), first, second })),
    );
    addDifferences(pairs, values);
    for (const { differences, first, second } of pairs) {
      const plain = new Differences();
      plain.addPairs(values[first], values[second]);
      expect(differences).toEqual(plain);
    }
  });
  fc.assert(property, { numRuns: 50 });
});

// Whatever is done to an input, it is read, or refused in one line.

import fc from "fast-check";
import { expect } from "vitest";

const PIECES = [
  "",
  "1e9",
  "0x2",
  "NaN",
  "9".repeat(400),
  ...'\n\r\t ,;."-0139\0\ufeffé\\\u{1f600}',
];

/** The text with a few edits, which may bring in the format's own `words`. */
export function damaged(text, words) {
  const edit = fc.tuple(
    fc.noBias(fc.nat(text.length)),
    fc.nat(3),
    fc.constantFrom(...words, ...PIECES),
  );
  const apply = (now, [at, gone, piece]) => now.slice(0, at) + piece + now.slice(at + gone);
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => edits.reduce(apply, text));
}

/** Both outcomes must come up often, or the damage tests nothing. */
export function expectReadOrRefused(inputs, use, numRuns = 5000) {
  const counts = { read: 0, refused: 0 };
  const holds = (input) => {
    try {
      use(input);
      counts.read++;
    } catch (error) {
      if (error.name !== "InputError") throw error;
      expect(error.message).toMatch(/^[^\r\n]{1,300}$/);
      counts.refused++;
    }
  };
  fc.assert(fc.property(inputs, holds), { numRuns });
  expect(Math.min(counts.read, counts.refused)).toBeGreaterThan(numRuns / 100);
}

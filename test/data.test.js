import fc from "fast-check";
import { expect, test } from "vitest";
import { asJson, jsonReplacer } from "../bindings/core/data.ts";

test("JSON keeps big integers, typed arrays, maps and sets, wherever they are", () => {
  const kinds = { withBigInt: true, withTypedArray: true, withMap: true, withSet: true };
  fc.assert(
    fc.property(fc.anything({ ...kinds, withNullPrototype: true }), (data) => {
      expect(asJson(data)).toBe(JSON.stringify(data, jsonReplacer) ?? "null");
    }),
    { numRuns: 1000 },
  );
  expect(asJson({ a: [{ toJSON: () => new Set([1n]) }] })).toBe('{"a":[["1"]]}');
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeReply, encodeReply } from "../../bindings/executors/queue/reply.ts";

test("a reply keeps columns of every type, missing values included", () => {
  const columns = fc.integer({ min: 1, max: 140 }).chain((length) => {
    const size = { minLength: length, maxLength: length };
    return fc.record({
      count: fc.uint32Array(size),
      mean: fc
        .array(fc.oneof(fc.double(), fc.constant(NaN)), size)
        .map((list) => Float64Array.from(list)),
      ascii: fc.array(fc.string(), size),
      empty: fc.constant(Array(length).fill("")),
      won: fc.uint8Array({ ...size, max: 1 }),
      'a "name"\n': fc.array(fc.string({ unit: "grapheme" }), size),
    });
  });
  const property = fc.property(fc.array(columns, { maxLength: 3 }), fc.string(), (list, worker) => {
    const reply = { played: { columns: list, seconds: 0.5 }, ticket: 3, worker };
    expect(decodeReply(encodeReply(reply))).toEqual(reply);
  });
  fc.assert(property, { numRuns: 40 });
});

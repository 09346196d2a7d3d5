import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../bindings/core/errors.js";
import { formatMap, parseMap } from "../../bindings/games/grid/formats/map-file.ts";
import { planOf } from "../../bindings/games/grid/search/plan.ts";
import { Router } from "../../bindings/games/grid/search/router.ts";
import { entriesOf, Queries } from "../../bindings/games/grid/formats/scenario.ts";
import { damaged, expectReadOrRefused } from "../support/fuzz.js";

const MAP = "type octile\nheight 3\nwidth 5\nmap\n..@..\n.@T.@\n..G.@\n";
const SCENARIO = "version 1\n0\tyard.map\t5\t3\t0\t0\t4\t0\t8.00\n1 a/yard.map 5 3 1 0 0 2 3\n";
const WORDS = ["map", "width", "version", "4097", "@", "#"];

const file = (name, content) => ({ name, bytes: Buffer.from(content) });

test("a damaged map is refused, or can be written and read again", () => {
  expectReadOrRefused(damaged(MAP, WORDS), (text) => {
    const written = formatMap(parseMap(text));
    expect(formatMap(parseMap(written))).toBe(written);
  });
});

test("a damaged scenario is refused, or has queries that can be answered", () => {
  const inputs = fc.oneof(damaged(SCENARIO, WORDS), fc.uint8Array());
  expectReadOrRefused(inputs, (content) => {
    for (const query of new Queries().add(file("a.scen", content), () => file("yard.map", MAP))) {
      const route = new Router(query.terrain).find(query.start, query.goal, planOf({}, false));
      // Scaling a map can cut the goal off.
      expect(route?.length ?? 0).toBeLessThanOrEqual(
        2 * query.terrain.width + 2 * query.terrain.height,
      );
    }
  });
});

test.each([...'\r 1,".', "1 ", "\r\r\n", "version"])("a million of %j are refused", (piece) => {
  const text = `1 ${piece.repeat(1e6)}x`;
  expect(() => parseMap(text)).toThrow(InputError);
  expect(() => [...entriesOf(file("a.scen", text))]).toThrow(InputError);
});

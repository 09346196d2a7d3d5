// Games in AssemblyScript: what a state may hold, the cache, and the compiler's messages.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { Match } from "../../dist/native.js";
import { scratch } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { fromAssemblyScript } from "./support.js";

const SMALL = `import { Moves } from "playout/assembly";
export class State {
  count: i32 = 0;
}
export function moves(state: State, legal: Moves): void { if (state.count < 3) legal.push(1); }
export function play(state: State, move: i32): void { state.count += move; }
export function score(state: State, seat: i32): f64 { return 0; }`;

let cache;
beforeEach(() => {
  vi.stubEnv("XDG_CACHE_HOME", (cache = scratch()));
  return () => vi.unstubAllEnvs();
});

test("a game may use options, arrays, enums, temporary objects and caches, and is compiled again when an import changes", async () => {
  const { cwd } = folderWith({
    "limits.ts": "export const LAST = 2;",
    "my game.as.ts": `\uFEFFimport { Moves } from "playout/assembly";\r
      import { LAST } from "./limits";
      enum Phase { Early, Late }
      export let size = 3;
      export let doubled = false;
      const CELLS = size * size;
      const squares = new Map<i32, i32[]>();
      export class State {
        phase: Phase = Phase.Early;
        cells: StaticArray<i16> = new StaticArray<i16>(CELLS);
        flag: bool = doubled;
        weights: StaticArray<f64> = [0.5, -2];
        big: i64 = -1;
      }
      export function moves(state: State, legal: Moves): void {
        const empty: i32[] = [];
        for (let i = 0; i < CELLS; i++) if (!state.cells[i]) empty.push(i);
        for (let i = 0; i < empty.length && CELLS - empty.length < LAST; i++) legal.push(empty[i]);
      }
      export function play(state: State, move: i32): void {
        if (!squares.has(move)) squares.set(move, [-1 - move * move]);
        state.cells[move] = i16(squares.get(move)[0]);
        state.phase = Phase.Late;
        if (size == 5) state.weights = [1, 2];
        assert(size != 6, "six is too many");
      }
      export function score(state: State, seat: i32): f64 {
        return -state.cells.reduce((sum: i32, cell: i16) => sum + cell, 0);
      }`,
  });
  const path = join(cwd, "my game.as.ts");
  const bytes = await fromAssemblyScript(path);
  const match = new Match(bytes, { options: { size: 2, doubled: true } });
  expect(new Match(bytes).options).toEqual({ size: 3, doubled: false });
  match.play(2);
  expect(match.state).toEqual({
    phase: 1,
    cells: Int16Array.of(0, 0, -5, 0),
    flag: true,
    weights: Float64Array.of(0.5, -2),
    big: -1n,
  });
  const { values } = await new Match(bytes, { options: { size: 4 } }).choose("minimax");
  expect(values.map(({ value }) => value)).toEqual(
    values.map(({ move }) => 2 + move ** 2 + (move === 15 ? 14 : 15) ** 2),
  );
  expect(() => new Match(bytes, { options: { size: 5 } }).play(0)).toThrow(
    "state.weights cannot be replaced",
  );
  expect(() => new Match(bytes, { options: { size: 6 } }).play(0)).toThrow(
    "six is too many (my game.as.ts, line 25)",
  );

  const [entry] = readdirSync(join(cache, "playout")).map((name) => join(cache, "playout", name));
  writeFileSync(
    entry,
    JSON.stringify({ ...JSON.parse(readFileSync(entry)), wasm: btoa("cached") }),
  );
  expect(String(await fromAssemblyScript(path))).toBe("cached");
  writeFileSync(join(cwd, "limits.ts"), "export const LAST = nothing;");
  await expect(fromAssemblyScript(path)).rejects.toThrow(
    /limits\.ts, line 1, column 21: Cannot find name 'nothing'/,
  );
});

test.each([
  [
    "export function play(",
    "export function plays(",
    /needs export function play\(state: State, move: i32\): void/,
  ],
  ["seat: i32): f64", "seat: i32): string", /g\.as\.ts, line 7, column \d+: /],
  [
    "count: i32 = 0;",
    "count: i32 = 0;\n  seen: i32[] = [];",
    /line 4, column 3: a field of State is a number, a bool, or a StaticArray/,
  ],
])("with %j changed to %j, the message says what to do", async (written, changed, message) => {
  const { cwd } = folderWith({ "g.as.ts": SMALL.replace(written, changed) });
  await expect(fromAssemblyScript(join(cwd, "g.as.ts"))).rejects.toThrow(message);
});

// Tiled maps, and scenarios as the published sets have them.

import { cpSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { parseAnyMap } from "../../bindings/games/grid/formats/any-map.ts";
import { Grid, InputError } from "../../bindings/games/grid/index.ts";
import { expectRefusal, output, playout, scratch } from "../support/cli.js";
import { damaged, expectReadOrRefused } from "../support/fuzz.js";
import { shared } from "../support/needs.js";

const FIXTURES = resolve(import.meta.dirname, "../fixtures/grid");
const ROOM = readFileSync(join(FIXTURES, "room.tmj"), "utf8");

function folder(files = {}) {
  const cwd = scratch();
  cpSync(FIXTURES, cwd, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return { cwd };
}

const json = async (words, options) => JSON.parse(await output(`${words} --json`, options));

function room(change = () => {}) {
  const map = JSON.parse(ROOM);
  change(map, map.layers[1]);
  return map;
}

describe("a Tiled map", () => {
  const base64 = (_, walls) =>
    Object.assign(walls, {
      encoding: "base64",
      compression: "",
      data: Buffer.from(Uint32Array.from(walls.data).buffer).toString("base64"),
    });
  const grouped = (map, walls) =>
    (map.layers[1] = { type: "group", name: "Solid", layers: [walls] });
  const flipped = (_, walls) => (walls.data = walls.data.map((tile) => tile && 0xf0000002));
  const COLLIDES = [{ name: "collides", value: true }];
  const markedLayer = (map, walls) => {
    map.tilesets[0].tiles = [];
    walls.properties = COLLIDES;
  };
  const withObject = (object) => (map) =>
    map.layers.push({ type: "objectgroup", name: "Crates", objects: [object] });
  const secondTileset = (map, walls) => {
    map.tilesets = [{ firstgid: 1 }, { ...map.tilesets[0], firstgid: 10 }];
    walls.data = walls.data.map((tile) => tile && 11);
  };

  test.each([
    ["as it is", undefined],
    ["in base64", base64],
    ["in a group", grouped],
    ["with every flip bit", flipped],
    ["with two tilesets", secondTileset],
    ["with the property on its layer", markedLayer],
    ["with an object that is no wall", withObject({ gid: 1 })],
  ])("is read %s", (_, change) => {
    for (const options of [
      undefined,
      { layer: "Walls" },
      { layer: ["walls"] },
      { property: "collides" },
    ]) {
      expect(Grid.fromTiled(room(change), options).findPath([0, 0], [3, 0]).length).toBe(7);
    }
  });

  test("takes a group for its layers, and costs from the topmost tile that has one", () => {
    expect(Grid.fromTiled(room(grouped), { layer: "Solid" }).isBlocked([1, 1])).toBe(true);
    const priced = room(({ tilesets: [{ tiles }] }) => {
      tiles.push({ id: 0, properties: [{ name: "cost", value: 2 }] });
      tiles[0].properties = [
        { name: "cost", value: "0.5" },
        { name: "collides", value: false },
      ];
    });
    const grid = Grid.fromTiled(priced, { costs: "cost" });
    expect([grid.getCost([0, 0]), grid.getCost([1, 1]), grid.isBlocked([1, 1])]).toEqual([
      2,
      0.5,
      false,
    ]);
  });

  test.each([
    [(map) => (map.orientation = "hexagonal"), {}, '"hexagonal" map is not supported'],
    [(map) => (map.orientation = "staggered"), {}, '"staggered" map is not supported'],
    [(map) => (map.infinite = true), {}, "an infinite map is not supported"],
    [(_, walls) => (walls.compression = "zstd"), {}, '"zstd" compression is not supported'],
    [(_, walls) => (walls.type = "objectgroup"), { layer: "Walls" }, "collision by objects"],
    [withObject({ gid: 0x80000002 }), {}, 'draw those of "Crates" as tiles'],
    [withObject({ properties: COLLIDES }), {}, "collision by objects"],
    [withObject({}), { layer: ["Walls", "Crates"] }, "collision by objects"],
    [(_, walls) => walls.data.pop(), {}, 'layer "Walls": its count of tiles must be 12, not 11'],
    [(_, walls) => (walls.data = "*"), {}, "must be tiles in base64"],
    [(map) => (map.tilesets = [{ firstgid: 1, source: "a.tsx" }]), {}, 'external tileset "a.tsx"'],
    [(map) => (map.tilesets = []), {}, 'name a layer of walls: ["Ground","Walls"]'],
    [undefined, { layer: "Wall" }, 'one of ["Ground","Walls"], not "Wall"'],
    [undefined, { costs: "collides" }, "the cost at [2, 0] must be a number"],
  ])("is refused by its cause: %#", (change, options, message) => {
    expect(() => Grid.fromTiled(room(change), options)).toThrow(InputError);
    expect(() => Grid.fromTiled(room(change), options)).toThrow(message);
  });

  test("is refused or read, however it is damaged", () => {
    expectReadOrRefused(damaged(ROOM, ["null", "[]", "{}", "-1"]), (text) => {
      expect(parseAnyMap(text).width).toBeGreaterThan(0);
    });
  });

  test.each(["", " --layer Walls", " --property collides --prepare"])(
    "in grid path%s",
    async (flags) => {
      expect((await json(`grid path room.tmj --from 0,0 --to 3,0${flags}`, folder())).length).toBe(
        7,
      );
    },
  );

  test("may have no layer of walls", async () => {
    const words = ["grid", "path", "room.tmj", "--from", "0,0", "--to", "3,0", "--layer", ""];
    expect(await output(words, folder())).toMatch("Length 3 ");
  });

  test("may keep its tileset in a file, for the command", async () => {
    const map = room((own) => (own.tilesets = [{ firstgid: 1, source: "tiles.tsj" }]));
    const here = folder({
      "a.tmj": JSON.stringify(map),
      "tiles.tsj": JSON.stringify(room().tilesets[0]),
    });
    expect((await json("grid path a.tmj --from 0,0 --to 3,0", here)).length).toBe(7);
    expect(await output("grid path a.tmj --from 0,0 --to 3,0 --size 2", here)).toMatch(
      "0,0 has no room",
    );
    await expectRefusal(
      "grid path pond.map --from 0,0 --to 3,0 --layer a",
      "only for maps from Tiled",
      here,
    );
  });
});

describe("a scenario", () => {
  test("may cross water from water", async () => {
    const here = folder();
    expect(await json("grid scen pond.map.scen", here)).toMatchObject({ queries: 3, optimal: 3 });
    expect((await json("grid path pond.map --from 1,1 --to 2,1", here)).length).toBe(1);
    for (const ends of ["1,1 --to 0,0", "0,0 --to 1,1"]) {
      expect(await output(`grid path pond.map --from ${ends}`, here)).toMatch(/only one .* water/);
    }
  });

  test("that lacks its map costs no other its result", async () => {
    const here = folder({ "a.scen": "0 gone.map 4 3 0 0 3 0 3" });
    const { status, out, err } = await playout("grid scen a.scen pond.map.scen --json", here);
    expect([status, JSON.parse(out).optimal, err]).toEqual([2, 3, expect.stringMatching("gone")]);
  });

  test.each([
    ["scenarios", "maps", ""],
    ["scenarios/set", "maps/set", ""],
    ["scenarios", "elsewhere/deep", " --map elsewhere"],
  ])("in %s finds its map in %s", async (scenarios, maps, flags) => {
    const here = folder();
    for (const path of [`${scenarios}/pond.map.scen`, `${maps}/pond.map`]) {
      mkdirSync(join(here.cwd, dirname(path)), { recursive: true });
      renameSync(join(here.cwd, path.split("/").at(-1)), join(here.cwd, path));
    }
    expect((await json(`grid scen scenarios${flags}`, here)).optimal).toBe(3);
  });

  test("counts the queries that cannot be run, and runs the rest", async () => {
    const queries = ["0 0 0 1 1", "1 0 0 0 1", "0 0 3 0 3", "0 0 1 1 2"];
    const here = folder({
      "wood.map": ".T.\nSW.",
      "wood.scen": queries.map((query) => `0 wood.map 3 2 ${query}`).join("\n"),
    });
    const { out, err } = await playout("grid scen wood.scen --json", here);
    expect(JSON.parse(out)).toMatchObject({ queries: 1, optimal: 1, skipped: 3 });
    expect(err).toMatch("3 queries that cannot be run, first at line 2: the start 1,0 is a wall");
    expect((await json("run wood.scen", here)).experiment.episodes).toBe(1);
  });

  test("has its map scaled to the size that it gives", async () => {
    const here = folder({ "a.map": ".@\n..", "a.scen": "0 a.map 4 6 1 0 3 3 5" });
    const { out, err } = await playout("grid scen a.scen --json", here);
    expect([JSON.parse(out).optimal, err]).toEqual([1, expect.stringMatching("from 2×2 to 4×6")]);
  });

  const real = shared("movingai");
  test.skipIf(!real)("is answered optimally once prepared, on every real map", async () => {
    const result = JSON.parse(await output(["grid", "scen", real, "--prepare", "--json"]));
    expect(result).toMatchObject({ queries: 14_688, optimal: 14_688 });
    expect(result.secondsPreparing).toBeGreaterThan(0);
    // Jump points take over 1,900 on the densest map, and so would a hierarchy that was given up.
    expect(Math.max(...result.files.map((file) => file.expanded / file.queries))).toBeLessThan(600);
  });
});

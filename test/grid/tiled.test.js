// Maps from the Tiled editor.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cover } from "../../bindings/games/grid/formats/tiled/cover.ts";
import { parseTiled } from "../../bindings/games/grid/formats/tiled/parse.ts";
import { Grid } from "../../bindings/games/grid/index.ts";
import { loadTiled } from "../../bindings/games/grid/tiled.ts";
import { expectRefusal, FIXTURES, output, scratch } from "../support/cli.js";
import { damaged, expectReadOrRefused } from "../support/fuzz.js";
import { shared } from "../support/needs.js";

const YARD = join(FIXTURES, "grid/yard");
const fromDisk = (path) => readFileSync(path, "utf8");

const range = (length) => [...Array(length).keys()];
const drawn = (grid) =>
  range(grid.height)
    .map((y) => range(grid.width).reduce((row, x) => row + ".#"[+grid.isBlocked([x, y])], ""))
    .join(" ");

const set = (name, value) => ({ properties: [{ name, value }] });
const COLLIDES = set("collides", true);
const shaped = (...objects) => ({ objectgroup: { objects } });
const box = (x, y, width, height, more) => ({ id: 1, x, y, width, height, ...more });
const points = (...list) => list.map(([x, y]) => ({ x, y }));
const objects = (name, ...list) => ({ type: "objectgroup", name, objects: list });
/** One tile, in the middle cell. */
const middle = (gid = 2, more = {}) => ({
  type: "tilelayer",
  name: "Main",
  data: [0, 0, 0, 0, gid, 0, 0, 0, 0],
  ...more,
});
/** 3×3 cells of 10 pixels. `tile` describes the tile whose ID in the map is 2. */
const mapOf = (layers, tile = {}, tileset = {}) => ({
  width: 3,
  height: 3,
  tilewidth: 10,
  tileheight: 10,
  layers: [layers].flat(),
  tilesets: [{ firstgid: 1, tiles: [{ id: 1, ...tile }], ...tileset }],
});
const collision = (...list) => mapOf(objects("Collision", ...list));
const project = (name, members) => ({ propertyTypes: [{ name, type: "class", members }] });

async function wallsOf(map, options, others = {}) {
  const files = { "maps/a.tmj": map, ...others };
  const read = (path) => files[join(path)] && JSON.stringify(files[join(path)]);
  const loaded = await loadTiled("maps/a.tmj", { read, project: files.p && "p" });
  return drawn(Grid.fromTiled(loaded, options));
}

const [NONE, MIDDLE] = ["... ... ...", "... .#. ..."];
const CORNER = shaped(box(0, 0, 5, 5));
const LARGE = { tilewidth: 20, tileheight: 20 };
const CRATE = { "maps/c.tj": { object: box(0, 0, 10, 10, COLLIDES) } };
const ROCK = { p: project("Rock", COLLIDES.properties) };

describe("walls", () => {
  // prettier-ignore
  test.each([
    ["a tile's property", mapOf(middle(), COLLIDES), MIDDLE],
    ["a flipped tile", mapOf(middle(0xf0000002), COLLIDES), MIDDLE],
    ["the text False", mapOf(middle(), set("Collides", "False")), NONE],
    ["a layer's property", mapOf(middle(1, COLLIDES)), MIDDLE],
    ["a group's property", mapOf({ type: "group", name: "G", layers: [middle()], ...COLLIDES }), MIDDLE],
    ["a named layer", mapOf([middle(), { ...middle(), name: "B" }]), MIDDLE, { layer: "main" }],
    ["no layer", mapOf(middle(), COLLIDES), NONE, { layer: [] }],
    ["a property's value", mapOf(middle(), set("walkable", false)), MIDDLE, { property: "walkable=false" }],
    ["a layer's offset", mapOf(middle(2, { offsetx: 10, offsety: -10 }), COLLIDES), "..# ... ..."],
    ["a tile's class", mapOf(middle(), { type: "Rock" }), MIDDLE, {}, ROCK],
    ["a class that the tile overrides", mapOf(middle(), { class: "Rock", ...set("collides", false) }), NONE, {}, ROCK],
    ["an object's class", mapOf(objects("O", box(10, 10, 10, 10, { type: "Rock" }))), MIDDLE, {}, ROCK],
    ["a small collision shape", mapOf(middle(), CORNER), MIDDLE],
    ["the shape of a large tile", mapOf(middle(), CORNER, LARGE), ".#. ... ..."],
    ["that shape, mirrored", mapOf(middle(0x80000002), CORNER, LARGE), "..# ... ..."],
    ["that shape, turned left", mapOf(middle(0x60000002), CORNER, LARGE), "... .#. ..."],
    ["a rectangle", collision(box(10, 0, 10, 20)), ".#. .#. ..."],
    ["a slight overshoot", collision(box(9.5, 9.5, 11, 11)), MIDDLE],
    ["part of a cell", collision(box(10, 10, 12, 10)), "... .## ..."],
    ["a rotation", collision(box(30, 0, 10, 20, { rotation: 90 })), ".## ... ..."],
    ["a polygon", collision({ polygon: points([0, 0], [30, 0], [0, 30]) }), "### ##. #.."],
    ["a line", collision({ polyline: points([5, 5], [25, 5], [25, 25]) }), "### ..# ..#"],
    ["a point and a text", collision({ x: 5, y: 5, point: true }, box(0, 0, 20, 20, { text: {} })), NONE],
    ["an object that opts out", collision(box(0, 0, 30, 30, set("collides", false))), NONE],
    ["a tile object", mapOf(objects("O", box(10, 20, 10, 10, { gid: 2 })), COLLIDES), MIDDLE],
    ["an unmarked object", mapOf([middle(), objects("O", box(0, 0, 30, 30))], COLLIDES), MIDDLE],
    ["no class", mapOf([middle(), objects("O", box(0, 0, 9, 9, { id: 4, type: "Spawn" }))], COLLIDES), MIDDLE, { classes: false }],
    ["a layer, whatever its objects' class", collision(box(10, 10, 10, 10, { id: 4, type: "Crate" })), MIDDLE],
    ["a template", mapOf(objects("O", { x: 10, y: 10, template: "c.tj" })), MIDDLE, {}, CRATE],
    ["an isometric object", { ...collision(box(20, 0, 10, 10)), orientation: "isometric", tilewidth: 20 }, "..# ... ..."],
  ])("follow %s", async (_, map, walls, options, files) => {
    expect(await wallsOf(map, options, files)).toBe(walls);
  });

  // prettier-ignore
  test.each([
    [{ ...mapOf(middle(), COLLIDES), orientation: "hexagonal" }, '"hexagonal" map is not supported'],
    [mapOf(middle(2, { compression: "zstd", data: "AA==" })), '"zstd" compression is not supported'],
    [mapOf(middle(2, { data: [1] })), 'layer "Main": its count of tiles must be 9, not 1'],
    [mapOf(middle(2, { data: "*" })), "must be tiles in base64"],
    [mapOf(middle()), 'name a layer of walls (--layer): "Main"'],
    [mapOf(middle()), 'one of "Main", not "Wall"', { layer: "Wall" }],
    [mapOf(middle(), {}, { source: "t.tsx" }), 'needs the tileset "t.tsx"'],
    [collision({ template: "c.tx" }), 'needs the template "c.tx"'],
    [mapOf(middle(), { type: "Rock" }), 'has the class "Rock", which may set "collides"'],
    [mapOf([middle(), objects("O", box(0, 0, 9, 9, { id: 4, type: "Crate" }))], COLLIDES), 'object 4 has the class "Crate"'],
    [mapOf([middle(), objects("O", box(0, 0, 9, 9, { name: "wall 2" }))], COLLIDES), 'is named "wall 2"'],
    [mapOf([middle(), objects("WallsLayer", box(0, 0, 9, 9))], COLLIDES), 'nothing in the layer "WallsLayer"'],
    [mapOf(middle(), set("collides", "top")), '"collides=top", not true or false'],
    [mapOf(middle(), { ...CORNER, ...set("collides", false) }), 'shapes, but "collides" is false'],
    [mapOf([middle(), objects("O", box(0, 0, 9, 9, set("solid", true)))], COLLIDES), "may be a wall"],
    [mapOf([middle(), middle(1, { name: "Walls" })], COLLIDES), 'nothing in the layer "Walls" is marked'],
    [mapOf(middle(), COLLIDES), "the cost at [1, 1] must be a number", { costs: "collides" }],
  ])("are not guessed: %#", async (map, message, options) => {
    await expect(wallsOf(map, options)).rejects.toThrow(message);
  });

  test("of a polygon are the cells that it overlaps", () => {
    const corner = fc.tuple(...[0, 1].map(() => fc.nat(24).map((quarters) => quarters / 4)));
    const side = ([ax, ay], [bx, by], x, y) =>
      Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
    const holds = (a, b, c) => {
      const turn = side(a, b, ...c);
      fc.pre(Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) > 4);
      const spans = cover({ points: [a, b, c] }, 0, 6);
      for (const [x, y] of range(36).map((i) => [i % 6, Math.floor(i / 6)])) {
        // Two convex shapes are apart if an edge of either separates them.
        const cell = [
          [x, y],
          [x + 1, y],
          [x, y + 1],
          [x + 1, y + 1],
        ];
        const isApart =
          [
            [a, b],
            [b, c],
            [c, a],
          ].some((edge) => cell.every((at) => side(...edge, ...at) !== turn)) ||
          [x, y].some(
            (low, i) =>
              [a, b, c].every((at) => at[i] <= low) || [a, b, c].every((at) => at[i] >= low + 1),
          );
        expect(spans.some(([row, from, to]) => row === y && from <= x && x < to)).toBe(!isApart);
      }
    };
    fc.assert(fc.property(corner, corner, corner, holds), { numRuns: 300, seed: 1 });
  });
});

test("costs come from the topmost tile that has one", () => {
  const tiles = [
    { id: 0, ...set("cost", 2) },
    { id: 1, ...set("cost", "0.5") },
  ];
  const map = mapOf([middle(1, { data: Array(9).fill(1) }), middle()], {}, { tiles });
  const grid = Grid.fromTiled(map, { layer: [], costs: "cost" });
  expect([grid.getCost([0, 0]), grid.getCost([1, 1])]).toEqual([2, 0.5]);
});

describe("files", () => {
  const GIDS = [0, 0, 0, 0, 0x80000002, 0, 0, 0, 0];
  const packed = (pack) => pack(Buffer.from(Uint32Array.from(GIDS).buffer)).toString("base64");
  const tmx = (data, infinite = 0) =>
    `<map width="3" height="3" tilewidth="10" tileheight="10" infinite="${infinite}"><layer name="Collision">${data}</layer></map>`;

  function folder(files) {
    const cwd = scratch();
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(
        join(cwd, name),
        typeof content === "string" ? content : JSON.stringify(content),
      );
    }
    return { cwd };
  }

  test.each([
    ['encoding="csv"', GIDS.join(",\r\n")],
    ['encoding="base64"', `\n ${packed((bytes) => bytes)}\n`],
    ['encoding="base64" compression="zlib"', packed(deflateSync)],
    ['encoding="base64" compression="gzip"', packed(gzipSync)],
    ["", GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("")],
  ])("have layers with <data %s>", (attributes, text) => {
    expect(drawn(Grid.fromTiled(parseTiled(tmx(`<data ${attributes}>${text}</data>`))))).toBe(
      MIDDLE,
    );
  });

  // yard.tmj is Tiled's own export of yard.tmx.
  test.each(["yard.tmx", "yard.tmj"])("%s gets its tileset, template and classes", async (name) => {
    const options = { read: fromDisk, project: join(YARD, "yard.tiled-project") };
    expect(drawn(Grid.fromTiled(await loadTiled(join(YARD, name), options)))).toBe(
      ".#...# .#.#.. ...#.# ##....",
    );
    const words = `grid path ${name} --from 0,0 --to 4,0 --neighbours 4`;
    expect(await output(words, { cwd: YARD })).toMatch("Length 8 ");
  });

  test("of an infinite map keep Tiled's coordinates in the command", async () => {
    const chunk = (x) => `<chunk x="${x}" y="-1" width="3" height="3">${GIDS}</chunk>`;
    const here = folder({ "a.tmx": tmx(`<data encoding="csv">${chunk(-3)}${chunk(0)}</data>`, 1) });
    expect(await output("grid path a.tmx --from -3,1 --to 2,1 --turns", here)).toMatch("-3,1 2,1");
    expect(await output("grid path a.tmx --from -2,0 --to 2,1", here)).toMatch("-2,0 is a wall");
    await expectRefusal("grid path a.tmx --from 3,0 --to 2,1", "from -3,-1 to 2,1", here);
  });

  test("need a project only where a tile has a class", async () => {
    const here = folder({
      "a.tmj": mapOf([middle(), objects("Collision")], { type: "Rock" }),
      "b.map": "..",
    });
    await expectRefusal("grid path a.tmj --from 0,1 --to 2,1", "--project", here);
    expect(await output("grid path a.tmj --from 0,1 --to 2,1 --no-classes", here)).toMatch(
      "Length 2 ",
    );
    await expectRefusal(
      "grid path b.map --from 0,0 --to 1,0 --layer a",
      "only for maps from Tiled",
      here,
    );
  });

  test.each(["room.tmj", "yard/yard.tmx"])(
    "such as %s are refused or read, however damaged",
    (name) => {
      const text = fromDisk(join(FIXTURES, "grid", name)).replace(/ template="[^"]*"/, "");
      const options = name.endsWith("x") ? { layer: ["Main", "Collision", "Things"] } : {};
      const read = (input) =>
        expect(Grid.fromTiled(parseTiled(input), options).width).toBeGreaterThan(0);
      expectReadOrRefused(damaged(text, ["null", "[]", "{}", "-1"]), read, 1500);
    },
  );

  const EXAMPLES = shared("tiled");
  test.skipIf(!EXAMPLES).each([
    ["desert", 40, 40, { Ground: 1600 }],
    ["isometric_grass_and_water", 25, 25, { "Tile Layer 1": 625 }],
    ["orthogonal-outside", 45, 31, { Ground: 1395, Fringe: 190 }],
    ["perspective_walls", 32, 32, { Walls: 77, "Walls level 2": 1, "Walls level 3": 1 }],
    ["rpg/island", 58, 47, { Ground: 2726, Fringe: 81, Over: 69 }],
    ["sewers", 50, 50, { Bottom: 2500, Top: 30 }],
  ])("from Tiled's examples: %s", async (name, width, height, counts) => {
    const map = await loadTiled(join(EXAMPLES, `${name}.tmx`), { read: fromDisk });
    for (const [layer, count] of Object.entries(counts)) {
      const grid = Grid.fromTiled(map, { layer });
      expect([grid.width, grid.height, drawn(grid).split("#").length - 1]).toEqual([
        width,
        height,
        count,
      ]);
    }
  });
});

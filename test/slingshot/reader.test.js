import { readFileSync } from "node:fs";
import { relative } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../bindings/core/errors.ts";
import { BIRDS, BLOCKS, MATERIALS, PIGS } from "../../bindings/games/slingshot/rules/catalogue.ts";
import { Level } from "../../bindings/games/slingshot/index.ts";
import { writeXml } from "../../bindings/games/slingshot/rules/level.ts";
import { filesIn } from "../support/cli.js";
import { damaged, expectReadOrRefused } from "../support/fuzz.js";
import { shared } from "../support/needs.js";
import { block, pig, simulator, xml } from "./support.js";

const CLEAN = `<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdRed" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="RectFat" material="ice" x="1.5" y="-3.075" rotation="90" />
    <Pig type="BasicSmall" x="0.25" y="-3.275" rotation="0" />
    <TNT type="TNT" x="3" y="-3.17" rotation="0" />
    <Platform type="Platform" x="5" y="-1" rotation="0" scaleX="2.5" scaleY="1" />
  </GameObjects>
</Level>`;

const LEVEL = {
  width: 2,
  slingshot: { x: -8, y: -2.5 },
  birds: ["BirdRed", "BirdRed"],
  pieces: [
    { type: "RectFat", material: "ice", x: 1.5, y: -3.075, rotation: 90 },
    { type: "BasicSmall", x: 0.25, y: -3.275, rotation: 0 },
    { type: "TNT", x: 3, y: -3.17, rotation: 0 },
  ],
  platforms: [{ x: 5, y: -1, rotation: 0, scaleX: 2.5, scaleY: 1 }],
};

function edited(from, to) {
  const text = CLEAN.replace(from, to);
  expect(text).not.toBe(CLEAN);
  return text;
}

test.each([
  ["as it should be", () => CLEAN],
  ["declared UTF-16 and not", () => Buffer.from(edited("utf-8", "utf-16"))],
  ["in UTF-16", () => Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["with a byte-order mark", () => Buffer.from(`\ufeff${CLEAN}`)],
  ["with unclosed tags", () => edited(/(<(Camera|Score|Slingshot).*) \/>/g, "$1>")],
  ["with spaces before =", () => edited(/="/g, ' ="')],
  ["with CRLF and tabs", () => edited(/\n */g, "\r\n\t")],
  ["with single quotes", () => edited(/"/g, "'")],
  ["with attributes reordered", () => edited(/(x="\S+") (y="\S+")/g, "$2 $1")],
  ["with defaults left out", () => edited(/ (rotation="0"|scaleY="1"|type="TNT")|<Score.*/g, "")],
  [
    "with empty attributes",
    () => edited(/<(Pig|Platform) |<(TNT) type="TNT"/g, '<$1$2 material="" '),
  ],
  ["with an empty TNT type", () => edited('type="TNT"', 'type=""')],
  ["with exponents", () => edited('"0.25"', '"2.5000000000000000E-01"')],
  ["with a negative scale", () => edited('scaleX="', 'scaleX="-')],
  ["with a fork's additions", () => edited("<Pig ", '<Trigger x="1" y="1" /><Pig id="7" ')],
  ["with a comment", () => edited("<Pig ", `<!-- ${pig(9)} --><Pig `)],
  ["with decimal commas", () => edited(/(\d)\.(\d)/g, "$1,$2")],
  ["in another letter case", () => CLEAN.toLowerCase()],
  ["in the old form", () => edited(/<Camera[^]*<Slingshot.*/, "<BirdsAmount>2</BirdsAmount>")],
])("reads a file %s", (_, source) => {
  expect(Level.parse(source())).toEqual(LEVEL);
});

test.each([
  [' x="0.25"', "", /^line 12, <pig>: x is missing$/],
  ['"-3.075"', '"NaN"', /^line 11, <block>: y must be a number, not "NaN"$/],
  ['"-3.075"', '""', /y must be a number/],
  ['"0.25"', '"1e30"', /x must be within ±1000/],
  ["BasicSmall", "novel_object_0", /^line 12, <pig>: unknown type "novel_object_0"/],
  ['"ice"', '"glass"', /unknown material "glass"/],
  ["<Block", "<Blok", /looks like an object/],
  ["<Pig", "<Pigg", /looks like an object/],
  ["<Pig", "Pig", /^line 12: a tag's opening </],
  ["<Bird ", "</Bird ", /^line 6: a tag's opening </],
  ['rotation="90" />', 'rotation="90"', /closing >/],
  ["</Level>", `</Level>${CLEAN}`, /one level/],
  ["<Pig", `${pig(1).repeat(5000)}<Pig`, /at most 5000 objects/],
  [CLEAN, "a,b\n1,2", /no <Level>/],
])("refuses a file with %j spoilt (case %#)", (from, to, message) => {
  expect(() => Level.parse(edited(from, to))).toThrow(message);
});

test.each([
  ['rotation="90"', 'rotaton="45"', /^line 11, <block>: .* "rotaton" .* did you mean "rotation"/],
  ['rotation="90"', 'Rot="45"', /"rot" .* did you mean "rotation"/],
  ["scaleX", "scale_x", /^line 14, <platform>: .* did you mean "scaleX"/],
  ["scaleY", "scalY", /did you mean "scaleY"/],
  ["<Level width", "<Level widht", /^line 2, <level>: .* did you mean "width"/],
  ["<Slingshot", "<Slingshott", /^line 9, <slingshott>: .* did you mean <Slingshot>/],
  [/rotation/g, "rotatoin", /^line 11, /],
])("warns once of %s written as %s", (from, to, message) => {
  expect(Level.parse(edited(from, to)).warnings).toEqual([expect.stringMatching(message)]);
});

test("does not warn of a fork's own names", () => {
  const text = edited("<Platform ", '<Wind x="1" /><Platform id="7" scaleZ="1" rotation2="0" ');
  expect(Level.parse(text).warnings).toEqual([]);
});

test("refuses piles by their cause, and takes as many blocks in a wall", () => {
  const blocks = (place) =>
    Array.from({ length: 2000 }, (_, i) => block("SquareSmall", "wood", ...place(i)));
  const parse = (place) => () => Level.parse(xml("Red", pig(0), ...blocks(place)));
  expect(parse(() => [1, -3])).toThrow(/^2,000 objects overlap at \(1, -3\)/);
  expect(parse((i) => [i % 20, -3])).toThrow(/objects overlap/);
  expect(parse((i) => [0.42 * (i % 50), 0.42 * Math.floor(i / 50)])).not.toThrow();
});

test("refuses a file that is cut short anywhere", () => {
  for (let length = 0; length < CLEAN.length - 1; length++) {
    expect(() => Level.parse(CLEAN.slice(0, length))).toThrow(InputError);
  }
});

test("what it writes it reads back", () => {
  const number = fc.double({ min: -100, max: 100, noNaN: true }).map((value) => value + 0);
  const name = (table) => fc.constantFrom(...Object.keys(table));
  const pose = { x: number, y: number, rotation: number };
  const scale = number.map(Math.abs);
  const levels = fc.record({
    width: fc.integer({ min: 1, max: 3 }),
    slingshot: fc.record({ x: number, y: number }),
    birds: fc.array(name(BIRDS)),
    pieces: fc.array(
      fc.oneof(
        fc.record({ type: name(BLOCKS), material: name(MATERIALS), ...pose }),
        fc.record({ type: name({ ...PIGS, TNT: true }), ...pose }),
      ),
    ),
    platforms: fc.array(fc.record({ ...pose, scaleX: scale, scaleY: scale })),
    stars: fc.constantFrom(undefined, { two: 100, three: 200 }),
  });
  fc.assert(
    fc.property(levels, (level) => void expect(Level.parse(writeXml(level))).toEqual(level)),
  );
});

test("a slip of the keyboard gives one line of error, or a level with every object", () => {
  const start = CLEAN.indexOf("<Birds>");
  const slips = fc.tuple(
    fc.integer({ min: start, max: CLEAN.length }),
    fc.nat(2),
    fc.string({ unit: fc.constantFrom(..."<>/\"'= -.e9x!?\n"), maxLength: 2 }),
  );
  const texts = slips.map(
    ([at, removed, typed]) => CLEAN.slice(0, at) + typed + CLEAN.slice(at + removed),
  );
  expectReadOrRefused(texts, (text) => {
    const { birds, pieces, platforms } = Level.parse(text);
    expect([birds.length, pieces.length, platforms.length]).toEqual([2, 3, 1]);
  });
});

test("a damaged file is refused, or gives a level that can be written and read again", () => {
  const words = [
    "<",
    ">",
    "/>",
    "<!--",
    "-->",
    "&amp;",
    "&#10;",
    "<![CDATA[",
    "</Level>",
    "<Stars ",
  ];
  expectReadOrRefused(damaged(CLEAN, words), (text) => {
    const level = Level.parse(text);
    expect(() => expect(Level.parse(level.toXml())).toEqual(level)).not.toThrow();
  });
});

test("whatever can be read can be simulated", () => {
  const number = fc.constantFrom(0, 1e-30, 0.3, -3.5, -8, 1000, -1000);
  const objects = fc
    .tuple(fc.nat(2), number, number, number)
    .map(([kind, x, y, z]) =>
      [
        block("Triangle", "ice", x, y, z),
        pig(x, y),
        `<Platform x="${x}" y="${y}" scaleX="${z}" />`,
      ].at(kind),
    );
  const property = fc.property(fc.array(objects, { maxLength: 6 }), (list) => {
    const state = simulator.start(Level.parse(xml("Blue", pig(0), ...list)));
    const { pieces, score } = simulator.shoot(state, { angle: 10, pull: 1, tap: 0.5 });
    expect([score, ...pieces.flatMap(({ x, y }) => [x, y])].every(Number.isFinite)).toBe(true);
  });
  fc.assert(property, { numRuns: 40 });
});

const REAL = shared("slingshot/levels");

describe.skipIf(!REAL)("the real files", () => {
  const UNDEFINED_TYPE = "BluemlJ/n1-type5-level-125.xml";
  const files = () =>
    filesIn(REAL, ".xml").filter((path) => relative(REAL, path) !== UNDEFINED_TYPE);

  test("load with every object, and survive being written", () => {
    expect(files()).toHaveLength(52);
    for (const path of files()) {
      const bytes = readFileSync(path);
      const level = Level.parse(bytes);
      const tags = String(bytes)
        .replaceAll("\0", "")
        .match(/<(Block|Pig|TNT|Platform)\s/g);
      expect([path, level.pieces.length + level.platforms.length]).toEqual([path, tags.length]);
      expect(Level.parse(level.toXml())).toEqual(level);
      expect([path, level.warnings]).toEqual([path, []]);
    }
  });

  test("but for one, which is refused by name and line", () => {
    const parse = () => Level.parse(readFileSync(`${REAL}/${UNDEFINED_TYPE}`));
    expect(parse).toThrow(/line 34, <pig>: unknown type "novel_object_0"/);
  });

  test("stand, if a generator stacked them", () => {
    const stacked = files().filter((path) => /BluemlJ|yoshinobc/.test(path));
    expect(stacked).toHaveLength(18);
    expect(
      stacked.filter((path) => !simulator.check(Level.parse(readFileSync(path))).stable),
    ).toEqual([]);
  });
});

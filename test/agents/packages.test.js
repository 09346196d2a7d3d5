// Modules that need more than their own text load as they do under Node.

import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { nim } from "../arena/support.js";
import { expectRefusal, output, playout } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { program } from "../support/needs.js";

const GCC = program("CC", "gcc");

/** Its one move is its score. */
const ECHO = nim(
  "seats: 1, range: [1, 3], options: { stones: 3 }, play: (_, move) => ({ stones: 0, move }), scores: ({ move }) => [move]",
);

async function meansOf(agents, place) {
  const words = ["run", "./echo.js", ...agents.flatMap((agent) => ["--agent", agent])];
  const result = JSON.parse(
    await output([...words, "--episodes", "2", "--workers", "1", "--json"], place),
  );
  return result.agents.map(({ measures }) => measures.score.mean);
}

const BESIDE = `import { readFileSync } from "node:fs";
  const n = Number(readFileSync(\`\${import.meta.dirname}/n.txt\`));
  export const move = () => n;`;

test("two copies of a module each find the data beside them", async () => {
  const place = folderWith({
    "echo.js": ECHO,
    "a/bot.js": BESIDE,
    "a/n.txt": "1",
    "b/bot.js": BESIDE,
    "b/n.txt": "3",
  });
  expect(await meansOf(["a/bot.js", "b/bot.js"], place)).toEqual([1, 3]);
});

test("a run refuses a module whose data has changed", async () => {
  const place = folderWith({ "echo.js": ECHO, "bot.js": BESIDE, "n.txt": "1" });
  const words = "run ./echo.js --agent ./bot.js --episodes 2 --out run";
  await output(words, place);
  writeFileSync(join(place.cwd, "n.txt"), "2");
  await expectRefusal(words, /bot.js has changed/, place);
  const { err } = await playout("run run --episodes 3", place);
  expect(err).toMatch(/error: agent .\/bot.js: n.txt has changed since the run began/);
});

test("import.meta in an imported file, createRequire and a computed import all work", async () => {
  const place = folderWith({
    "echo.js": ECHO,
    "bots/bot.js": `import { createRequire } from "node:module";
      import { move as one } from "./lib/one.js";
      const { two } = createRequire(import.meta.url)("./two.cjs");
      const { less } = await import([".", "less.mjs"].join("/"));
      export const move = () => one() + two - less;`,
    "bots/lib/one.js": BESIDE,
    "bots/lib/n.txt": "1",
    "bots/two.cjs": "exports.two = 2",
    "bots/less.mjs": "export const less = 1",
  });
  expect(await meansOf(["bots/bot.js"], place)).toEqual([2]);
});

test("an imported CommonJS file has its own __dirname", async () => {
  const place = folderWith({
    "echo.js": ECHO,
    "bot.js": 'import n from "./lib/n.cjs"; export const move = () => n;',
    "lib/n.cjs": 'module.exports = Number(require("fs").readFileSync(__dirname + "/n.txt"));',
    "lib/n.txt": "2",
    "n.txt": "1",
  });
  expect(await meansOf(["./bot.js"], place)).toEqual([2]);
});

test.skipIf(!GCC)("a native addon loads", async () => {
  const place = folderWith({
    "echo.js": ECHO,
    "bot.cjs": 'const three = require("./three.node"); exports.move = () => three;',
    "three.c": `int napi_create_int32(void *env, int value, void **result);
      void *napi_register_module_v1(void *env, void *exports) { void *n; napi_create_int32(env, 3, &n); return n; }`,
  });
  execFileSync(GCC, ["-shared", "-fPIC", "-o", "three.node", "three.c"], place);
  expect(await meansOf(["./bot.cjs"], place)).toEqual([3]);
});

/** An ONNX model of one layer, y = x·w, as protocol buffers. */
function linearModel(weights) {
  const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >> 7)]);
  const integer = (field, n) => [field << 3, ...varint(n)];
  const part = (field, ...contents) => {
    const bytes = contents.flatMap((each) => [...Buffer.from(each)]);
    return [(field << 3) | 2, ...varint(bytes.length), ...bytes];
  };
  const FLOAT = 1;
  const row = (field, name, length) => {
    const shape = part(2, part(1, integer(1, 1)), part(1, integer(1, length)));
    return part(field, part(1, name), part(2, part(1, integer(1, FLOAT), shape)));
  };
  const [inputs, outputs] = [weights.length, weights[0].length];
  const data = new Float32Array(weights.flat()).buffer;
  const graph = part(
    7,
    part(1, part(1, "x"), part(1, "w"), part(2, "y"), part(4, "MatMul")),
    part(2, "linear"),
    part(
      5,
      integer(1, inputs),
      integer(1, outputs),
      integer(2, FLOAT),
      part(8, "w"),
      part(9, data),
    ),
    row(11, "x", inputs),
    row(12, "y", outputs),
  );
  return Buffer.from([...integer(1, 7), ...graph, ...part(8, integer(2, 13))]);
}

test("a model plays through onnxruntime-web", async () => {
  const place = folderWith({
    "echo.js": ECHO,
    "model.onnx": linearModel([[0, 1, 0]]),
    "bot.js": `import { readFileSync } from "node:fs";
      import { InferenceSession, Tensor } from "onnxruntime-web";
      const session = await InferenceSession.create(readFileSync(new URL("model.onnx", import.meta.url)));
      export async function move({ state, legal }) {
        const { y } = await session.run({ x: new Tensor("float32", [state.stones], [1, 1]) });
        return legal[y.data.indexOf(Math.max(...y.data))];
      }`,
  });
  symlinkSync(resolve(import.meta.dirname, "../../node_modules"), join(place.cwd, "node_modules"));
  expect(await meansOf(["./bot.js"], place)).toEqual([2]);
});

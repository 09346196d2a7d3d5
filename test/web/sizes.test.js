import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { DIST } from "../support/browser.js";

async function bundled(entry) {
  const options = { bundle: true, minify: true, format: "esm", write: false };
  return (await build({ entryPoints: [`${DIST}/${entry}.js`], ...options })).outputFiles[0].text;
}

test.each([
  ["elements/2048", 50],
  ["grid", 23],
  ["play", 15],
])("playout/%s is at most %i kB gzipped", async (entry, kilobytes) => {
  expect(gzipSync(await bundled(entry)).length).toBeLessThan(1000 * kilobytes);
});

test.each(["2048", "pirates", "grid", "slingshot"])(
  "the library and the element of %s hold the physics only if they need it",
  async (game) => {
    for (const entry of [game, `elements/${game}`]) {
      expect((await bundled(entry)).includes("b2World")).toBe(game === "slingshot");
    }
  },
);

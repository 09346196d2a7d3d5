// What a page downloads for each part of the package.

import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { figure, show } from "./support/measure.js";

const GAMES = ["2048", "pirates", "grid", "slingshot"];
const ENTRIES = [
  ...["game", ...GAMES].map((game) => `elements/${game}`),
  "play",
  "native",
  ...GAMES,
];

const rows = [];
for (const entry of ENTRIES) {
  const { outputFiles } = await build({
    entryPoints: [`dist/${entry}.js`],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  const [{ contents, text }] = outputFiles;
  const sizes = [contents, gzipSync(contents)].map(({ length }) => figure(length / 1e3));
  rows.push([`playout/${entry}`, ...sizes, text.includes("b2World") ? "yes" : "no"]);
}
show("Bundled and minified", ["import", "kB", "kB gzipped", "holds the physics"], rows);

// Bundles the benchmarks, which are TypeScript, and runs those named on the command line, or all.

import { readdirSync } from "node:fs";
import { build } from "esbuild";

const all = readdirSync("bench").flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
if (names.some((name) => !all.includes(name))) {
  console.error(`error: the benchmarks are ${all.join(", ")}`);
  process.exit(2);
}

await build({
  entryPoints: names.map((name) => `bench/${name}.bench.ts`),
  outdir: "build/bench",
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
  logLevel: "error",
});
for (const name of names) await import(`../build/bench/${name}.bench.js`);

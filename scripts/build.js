// Builds the package in three steps, each inlining the last: WASM, worker scripts, dist/.
// Nothing is loaded by URL at run time, which is what lets any bundler or origin use it.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildBox2d } from "./build/box2d.js";
import {
  bundleElements,
  bundleGameWorkers,
  bundlePackage,
  bundlePageWorkers,
  bundlePlayground,
} from "./build/bundles.js";
import { buildKernels } from "./build/kernels.js";
import { writeTextModule } from "./build/modules.js";
import { noticesFor } from "./build/notices.js";

const NOTICES = "THIRD-PARTY-LICENSES.txt";

function inlineLevels() {
  const read = (file) => [file.replace(".xml", ""), readFileSync(`levels/${file}`, "utf8")];
  writeTextModule("build/levels.js", JSON.stringify(readdirSync("levels").toSorted().map(read)));
}

await buildKernels();
await buildBox2d();
inlineLevels();

await bundleGameWorkers();
await bundlePageWorkers();

const inPackage = await bundlePackage();
const [inElements, inPlayground] = await Promise.all([bundleElements(), bundlePlayground()]);
writeFileSync(`dist/${NOTICES}`, noticesFor([...inPackage, ...inElements, ...inPlayground]));
writeFileSync(`dist/elements/${NOTICES}`, noticesFor(inElements));
writeFileSync(`dist/playground/${NOTICES}`, noticesFor(inPlayground));
writeFileSync(
  "dist/experiment.schema.json",
  execFileSync(process.execPath, ["dist/cli.js", "schema"]),
);

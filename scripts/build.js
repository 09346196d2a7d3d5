// Builds the package in three steps, each inlining the last: WASM, worker scripts, dist/.
// Nothing is loaded by URL at run time, which is what lets any bundler or origin use it.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { copyFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build, transform } from "esbuild";
import { adaptedBox2d, BOX2D } from "./box2d.js";
import {
  compactTemplates,
  portableWorkerpool,
  wasmFromElement,
  withoutReports,
} from "./plugins.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const foldersWith = (parent, file) =>
  readdirSync(parent).filter((name) => existsSync(join(parent, name, file)));
const games = foldersWith("bindings/games", "game.ts");
const bundledFiles = [];

function writeTextModule(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `export default ${JSON.stringify(text)};\n`);
}

async function bundle(options) {
  const result = await build({ bundle: true, target: "es2022", metafile: true, ...options });
  for (const output of Object.values(result.metafile.outputs)) {
    bundledFiles.push(...Object.keys(output.inputs));
  }
  return result;
}

async function compileKernel(name) {
  const target = `build/wasm/${name}.js`;
  const sources = readdirSync("assembly", { recursive: true })
    .map((file) => join("assembly", file))
    .filter((file) =>
      dirname(file) === "assembly" ? file.endsWith(".ts") : file.startsWith(join("assembly", name)),
    );
  const builtAt = existsSync(target) ? statSync(target).mtimeMs : 0;
  const inputs = [...sources, "asconfig.json", "package-lock.json"].filter(existsSync);
  if (inputs.every((file) => statSync(file).mtimeMs < builtAt)) return;

  const asc = await import("assemblyscript/asc");
  const outputs = {};
  const { error } = await asc.main(
    [`assembly/${name}/index.ts`, "--outFile", "kernel.wasm", "--bindings", "esm"],
    { stderr: process.stderr, writeFile: (path, content) => (outputs[basename(path)] = content) },
  );
  if (error) throw error;
  // The bindings are checked against the compiler's own typings, so that they cannot drift.
  mkdirSync("build/kernels", { recursive: true });
  writeFileSync(`build/kernels/${name}.d.ts`, outputs["kernel.d.ts"]);
  writeTextModule(target, Buffer.from(outputs["kernel.wasm"]).toString("base64"));
}

async function inlinePhysicsAndLevels() {
  writeTextModule("build/wasm/box2d.js", readFileSync(`${BOX2D}.wasm`, "base64"));
  writeFileSync("build/box2d.js", (await transform(adaptedBox2d(), { minify: true })).code);
  bundledFiles.push(BOX2D);
  const read = (file) => [file.replace(".xml", ""), readFileSync(`levels/${file}`, "utf8")];
  writeTextModule("build/levels.js", JSON.stringify(readdirSync("levels").toSorted().map(read)));
}

async function bundleWorker(name, source) {
  const { outputFiles } = await bundle({
    ...source,
    platform: "neutral",
    mainFields: ["module", "main"],
    external: ["worker_threads", "./view/sections.js"],
    format: "iife",
    minify: true,
    write: false,
  });
  writeTextModule(`build/workers/${name}.js`, outputFiles[0].text);
}

/** One script for each game, so that a page loads only the games that it plays. */
function bundleGameWorker(name) {
  const contents = `import { serve } from "./executors/thread.js";
    import { game } from "./games/${name}/game.js";
    serve(game);`;
  return bundleWorker(name, { stdin: { contents, resolveDir: "bindings" } });
}

async function bundleUserGameWorker() {
  const entry = "bindings/executors/user-game-thread.ts";
  if (existsSync(entry)) await bundleWorker("user-game", { entryPoints: [entry] });
}

/**
 * `dependencies` stay imports, and only the command reaches them. The rest are bundled: they start
 * faster so, and a page can import the library with no bundler of its own.
 */
async function bundlePackage() {
  for (const file of existsSync("dist") ? readdirSync("dist") : []) {
    if (file !== "types") rmSync(join("dist", file), { recursive: true });
  }
  await bundle({
    entryPoints: {
      index: "bindings/index.ts",
      node: "bindings/node/index.ts",
      cli: "bindings/cli/index.ts",
      ...Object.fromEntries(
        foldersWith("bindings/games", "index.ts").map((name) => [
          name,
          `bindings/games/${name}/index.ts`,
        ]),
      ),
    },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    platform: "neutral",
    mainFields: ["main", "module"],
    format: "esm",
    splitting: true,
    alias: { debug: "./scripts/silent-debug.cjs" },
    plugins: [portableWorkerpool],
    external: [
      "node:*",
      ...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
    ],
    define: { PLAYOUT_VERSION: JSON.stringify(manifest.version) },
  });
}

const FOR_PAGES = {
  platform: "browser",
  minify: true,
  legalComments: "none",
  alias: { debug: "./scripts/silent-debug.cjs", workerpool: "workerpool/src/index.js" },
  define: { PLAYOUT_VERSION: JSON.stringify(manifest.version) },
  plugins: [portableWorkerpool],
};

async function bundlePageWorker(name, entry, ...plugins) {
  const options = { ...FOR_PAGES, entryPoints: [entry], plugins, write: false };
  writeTextModule(`build/workers/${name}.js`, (await bundle(options)).outputFiles[0].text);
}

async function bundlePageWorkers() {
  await bundlePageWorker("benchmarks", "bench/browser/worker.ts");
  for (const name of foldersWith("bindings/games", "element/worker.ts")) {
    const entry = `bindings/games/${name}/element/worker.ts`;
    await bundlePageWorker(`elements/${name}`, entry, wasmFromElement, withoutReports);
  }
}

/**
 * Each element is one file that imports and exports nothing, so it works as a classic script, as a
 * module and in a bundle. Where there is no DOM, as in rendering on a server, it does nothing.
 */
async function bundleElements() {
  const names = foldersWith("bindings/games", "element/index.ts");
  await bundle({
    ...FOR_PAGES,
    entryPoints: names.map((name) => ({
      in: `bindings/games/${name}/element/index.ts`,
      out: name,
    })),
    outdir: "dist/elements",
    format: "iife",
    plugins: [portableWorkerpool, compactTemplates, withoutReports],
    banner: {
      js: `/*! playout, MIT. Notices: THIRD-PARTY-LICENSES.txt */\nif (globalThis.customElements) (() => {`,
    },
    footer: { js: "})();" },
  });
}

/** A flat folder of static files. Each game is a chunk, fetched when its tab opens. */
async function bundlePlayground() {
  await bundle({
    ...FOR_PAGES,
    entryPoints: { playground: "bindings/web/playground/index.ts" },
    outdir: "dist/playground",
    format: "esm",
    splitting: true,
  });
  copyFileSync("bindings/web/playground/index.html", "dist/playground/index.html");
}

function writeSchema() {
  const schema = execFileSync(process.execPath, ["dist/cli.js", "schema"]);
  writeFileSync("dist/experiment.schema.json", schema);
}

function writeLicences() {
  const folders = bundledFiles.flatMap(
    (file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const packagesByText = new Map();
  for (const folder of [...new Set(folders)].toSorted()) {
    const text = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"))
      .join("\n");
    const name = folder.split("node_modules/").at(-1);
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), name]);
  }
  const notices = [...packagesByText].map(([text, names]) => `${names.join("\n")}\n\n${text}`);
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join(`\n${"=".repeat(80)}\n`));
}

for (const name of foldersWith("assembly", "index.ts")) await compileKernel(name);
await inlinePhysicsAndLevels();
await Promise.all([...games.map(bundleGameWorker), bundleUserGameWorker()]);
await Promise.all([bundlePackage(), bundlePageWorkers()]);
await Promise.all([bundleElements(), bundlePlayground()]);
writeSchema();
writeLicences();

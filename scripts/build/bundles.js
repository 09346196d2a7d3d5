// Every bundle: the workers' scripts, the package, the elements and the playground.

import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { foldersWith, writeTextModule } from "./modules.js";
import {
  builtinsAtRunTime,
  compactTemplates,
  elementKernels,
  wasmFromElement,
  withoutReports,
} from "./plugins.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

const bundle = (options) =>
  build({
    bundle: true,
    target: "es2022",
    metafile: true,
    ...options,
    plugins: [builtinsAtRunTime, ...(options.plugins ?? [])],
  });
const inputsOf = ({ outputs }) =>
  Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs));

/** Returns the files that went in. */
const bundleToFiles = async (options) => inputsOf((await bundle(options)).metafile);

async function bundleAsText(name, options) {
  const { outputFiles, metafile } = await bundle({ ...options, write: false });
  writeTextModule(`build/workers/${name}.js`, outputFiles[0].text, inputsOf(metafile));
}

async function bundleWorker(name, source) {
  await bundleAsText(name, {
    ...source,
    platform: "neutral",
    mainFields: ["module", "main"],
    external: ["./view/sections.js"],
    format: "iife",
    minify: true,
  });
}

/** One script for each game, so that a page loads only the games that it plays. */
function bundleGameWorker(name) {
  const contents = `import { serve } from "./executors/thread.js";
    import { game } from "./games/${name}/game.js";
    serve(game);`;
  return bundleWorker(name, { stdin: { contents, resolveDir: "bindings" } });
}

export async function bundleGameWorkers() {
  const games = foldersWith("bindings/games", "game.ts");
  await Promise.all([
    ...games.map(bundleGameWorker),
    bundleWorker("arena", { entryPoints: ["bindings/executors/arena-thread.ts"] }),
    bundleAsText("store", {
      entryPoints: ["bindings/store/thread.ts"],
      platform: "node",
      mainFields: ["module", "main"],
      format: "iife",
      minify: true,
    }),
  ]);
}

/**
 * `dependencies` stay imports, and only the command reaches them. The rest are bundled: they start
 * faster so, and a page can import the library with no bundler of its own.
 */
export async function bundlePackage() {
  for (const file of existsSync("dist") ? readdirSync("dist") : []) {
    if (file !== "types") rmSync(join("dist", file), { recursive: true });
  }
  return bundleToFiles({
    entryPoints: {
      index: "bindings/index.ts",
      play: "bindings/play.ts",
      native: "bindings/native.ts",
      node: "bindings/node/index.ts",
      cli: "bindings/cli/index.ts",
      "grid-tiled": "bindings/games/grid/tiled.ts",
      compiler: "bindings/node/assemblyscript/compiler.ts",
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
  define: { PLAYOUT_VERSION: JSON.stringify(manifest.version) },
};

async function bundlePageWorker(name, entry, ...plugins) {
  await bundleAsText(name, { ...FOR_PAGES, entryPoints: [entry], plugins });
}

export async function bundlePageWorkers() {
  await bundlePageWorker("benchmarks", "bench/browser/worker.ts");
  await bundlePageWorker("films", "bindings/web/report/films.ts", compactTemplates);
  await bundlePageWorker("elements/game", "bindings/web/game/worker.ts");
  for (const name of foldersWith("bindings/games", "element/worker.ts")) {
    const entry = `bindings/games/${name}/element/worker.ts`;
    await bundlePageWorker(`elements/${name}`, entry, wasmFromElement, withoutReports);
  }
}

/**
 * Each element is one file that imports and exports nothing, so it works as a classic script, as a
 * module and in a bundle. Where there is no DOM, as in rendering on a server, it does nothing.
 */
export async function bundleElements() {
  const names = foldersWith("bindings/games", "element/index.ts");
  return bundleToFiles({
    ...FOR_PAGES,
    entryPoints: [
      { in: "bindings/web/game/index.ts", out: "game" },
      ...names.map((name) => ({ in: `bindings/games/${name}/element/index.ts`, out: name })),
    ],
    outdir: "dist/elements",
    format: "iife",
    plugins: [compactTemplates, elementKernels, withoutReports],
    banner: {
      js: `/*! playout, MIT. Notices: THIRD-PARTY-LICENSES.txt */\nif (globalThis.customElements) (() => {`,
    },
    footer: { js: "})();" },
  });
}

/** A flat folder of static files. Each game is a chunk, fetched when its tab opens. */
export async function bundlePlayground() {
  const files = await bundleToFiles({
    ...FOR_PAGES,
    entryPoints: { playground: "bindings/web/playground/index.ts" },
    outdir: "dist/playground",
    format: "esm",
    splitting: true,
  });
  copyFileSync("bindings/web/playground/index.html", "dist/playground/index.html");
  return files;
}

// A user's module with all that it imports, so that its hash changes when any of that does.
// A stored run knows a module by these bytes, so they must stay the same for the same source.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import type * as esbuild from "esbuild";
import { DEFINE_GAME } from "../agents/import.js";
import { InputError } from "../core/errors.js";
import { GAME_NAMES } from "../registry/games.js";
import { readText } from "./files.js";

export const MAX_MODULE_MEGABYTES = 64;
const require = createRequire(import.meta.url);

/** Lets bundled CommonJS code reach Node's own modules. */
const REQUIRE = "globalThis.require ??= process.getBuiltinModule;";
/** Standard output is for results, whatever a module prints. */
const CONSOLE = "const playoutConsole = new console.Console(process.stderr);";

/** esbuild finds the tsconfig.json of every file but one that it is given as text. */
function tsconfigFor(folder: string): string | undefined {
  const path = join(folder, "tsconfig.json");
  if (existsSync(path)) return path;
  return dirname(folder) === folder ? undefined : tsconfigFor(dirname(folder));
}

function build(path: string, alias: Record<string, string>): Uint8Array {
  const { buildSync } = require("esbuild") as typeof esbuild;
  const folder = dirname(resolve(path));
  const isTypeScript = path.endsWith("ts");
  const { outputFiles } = buildSync({
    stdin: {
      contents: readText(path, MAX_MODULE_MEGABYTES),
      sourcefile: basename(path),
      resolveDir: folder,
      loader: isTypeScript ? "ts" : "js",
    },
    tsconfig: isTypeScript ? tsconfigFor(folder) : undefined,
    absWorkingDir: folder,
    alias,
    banner: { js: REQUIRE + CONSOLE },
    define: { console: "playoutConsole" },
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    // Leaves out the comments that name each file's place on this machine.
    minifyWhitespace: true,
    write: false,
    logLevel: "silent",
    logOverride: alias.playout === DEFINE_GAME ? { "import-is-undefined": "error" } : {},
  });
  return outputFiles![0].contents;
}

export function bundle(path: string): Uint8Array {
  // The module may import playout where that is not installed beside it, as under npx.
  const playout = dirname(require.resolve("playout"));
  const games = GAME_NAMES.map((name) => [`playout/${name}`, join(playout, name)]);
  try {
    try {
      // If it takes only `defineGame`, it does not change with each release of playout.
      return build(path, { playout: DEFINE_GAME, ...Object.fromEntries(games) });
    } catch {
      return build(path, { playout });
    }
  } catch (error) {
    const { location, text } = (error as esbuild.BuildFailure).errors?.[0] ?? {};
    if (!location) throw error;
    const file = join(dirname(path), location.file);
    throw new InputError(`${file}, line ${location.line}, column ${location.column + 1}: ${text}`);
  }
}

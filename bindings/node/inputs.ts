// Reads the files that an experiment names.

import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import type * as esbuild from "esbuild";
import { InputError } from "../game/errors.js";
import type { InputFile } from "../game/inputs.js";
import { MODULE_ENDING } from "../agents/modules.js";
import { FILE_FORMATS } from "../registry/files.js";
import { filesOnDisk, readText } from "./files.js";

const MAX_MODULE_MEGABYTES = 64;
const require = createRequire(import.meta.url);

/** Lets bundled CommonJS code reach Node's own modules. */
const REQUIRE = "globalThis.require ??= process.getBuiltinModule;";
/** Standard output is for results, whatever a module prints, and on whichever thread. */
const CONSOLE = "const playoutConsole = new console.Console(process.stderr);";

/** A module with all that it imports, so that its hash changes when any of that does. */
function bundle(path: string): Uint8Array {
  const { buildSync } = require("esbuild") as typeof esbuild;
  const contents = readText(path, MAX_MODULE_MEGABYTES);
  try {
    const { outputFiles } = buildSync({
      stdin: {
        contents,
        sourcefile: basename(path),
        resolveDir: dirname(resolve(path)),
        loader: path.endsWith("ts") ? "ts" : "js",
      },
      absWorkingDir: dirname(resolve(path)),
      // The module may import playout where that is not installed beside it, as under npx.
      alias: { playout: dirname(require.resolve("playout")) },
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
    });
    return outputFiles[0].contents;
  } catch (error) {
    const { location, text } = (error as esbuild.BuildFailure).errors?.[0] ?? {};
    if (!location) throw error;
    const file = join(dirname(path), location.file);
    throw new InputError(`${file}, line ${location.line}, column ${location.column + 1}: ${text}`);
  }
}

export function readInput(source: string, ending: string): InputFile[] {
  const format = FILE_FORMATS.find((each) => each.ending === ending);
  if (format) return format.read(source);
  if (ending !== MODULE_ENDING) return filesOnDisk(source, ending);
  return [{ name: "module.js", bytes: bundle(source) }];
}

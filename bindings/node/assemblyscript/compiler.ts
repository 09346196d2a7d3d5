// A program that compiles one game in AssemblyScript, and prints a `Compiled` as JSON. It runs in a
// process of its own because the compiler is async and takes half a gigabyte.

import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Syntax from "assemblyscript";
import type * as Asc from "assemblyscript/asc";
import { InputError } from "../../core/errors.js";
import { hashOf } from "../../core/inputs.js";
import { readText } from "../files.js";
import { entryFor, signatureOf } from "./exports.js";
import { withManifest } from "./manifest.js";
import { type Enums, placeIn, readOutline } from "./outline.js";
import { type Compiled, MAX_SOURCE_MEGABYTES, readSupport } from "./sources.js";

const ENTRY = "playout-entry.ts";
const SHOWN_ERRORS = 5;
const FLAGS = `--outFile game.wasm --optimizeLevel 3 --shrinkLevel 0 --enable simd
  --exportRuntime --exportStart _initialize`.split(/\s+/);

async function compile(path: string, compilerFolder: string): Promise<Compiled> {
  const load = (name: string): Promise<unknown> =>
    import(pathToFileURL(join(compilerFolder, "dist", name)).href);
  const asc = (await load("asc.js")) as typeof Asc;
  const syntax = (await load("assemblyscript.js")) as typeof Syntax;

  const folder = dirname(path);
  const outline = readOutline(syntax, path, readText(path, MAX_SOURCE_MEGABYTES));
  const module = `./${basename(path).slice(0, -".ts".length)}`;
  const entry = outline ? entryFor({ ...outline, module }) : `export * from "${module}";`;
  const { library, runtime } = readSupport();
  Object.assign(asc.libraryFiles, library, outline && runtime);
  const flags = [...FLAGS, "--runtime", outline ? "minimal" : "incremental"];
  const texts = new Map<string, string>();
  const errors: string[] = [];
  let wasm = Buffer.alloc(0);

  function readFile(name: string, base: string): string | null {
    const file = resolve(base, name);
    if (name === ENTRY) return entry;
    // A project's asconfig.json is for its own builds.
    if (!name.endsWith(".ts") || !existsSync(file)) return null;
    texts.set(file, readText(file, MAX_SOURCE_MEGABYTES));
    return texts.get(file)!;
  }

  function reportDiagnostic({ category, message, range }: Asc.DiagnosticMessage): void {
    if ((category as number) !== (syntax as unknown as Enums).DiagnosticCategory.Error) return;
    const name = range?.source?.normalizedPath ?? "";
    const text = texts.get(resolve(folder, name));
    if (text !== undefined) {
      return void errors.push(`${placeIn(join(folder, name), text, range!.start)}: ${message}`);
    }
    // The entry is not the user's, so the error is put at the export that the line uses.
    const line =
      name === ENTRY ? entry.split("\n")[entry.slice(0, range!.start).split("\n").length - 1] : "";
    const used = /game\.(\w+)|option_(\w+)|new (State)/.exec(line)?.slice(1).find(Boolean) ?? "";
    const advice = signatureOf(used) ? ` Write it as ${signatureOf(used)}` : "";
    errors.push(`${outline?.places[used] ?? path}: ${message}${advice}`);
  }

  const { error } = await asc.main([ENTRY, "--baseDir", folder, ...flags], {
    readFile,
    reportDiagnostic,
    writeFile: (_, bytes) => void (wasm = Buffer.from(bytes)),
  });
  if (error) {
    const shown = [...new Set(errors)].slice(0, SHOWN_ERRORS).join("\n");
    throw new InputError(shown || `${path}: ${error.message}`);
  }
  const hashes = [...texts].map(([file, text]) => [relative(folder, file), hashOf(text)]);
  return {
    wasm: (outline ? withManifest(wasm, path, outline) : wasm).toString("base64"),
    sources: Object.fromEntries(hashes),
  };
}

try {
  console.log(JSON.stringify(await compile(process.argv[2], process.argv[3])));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.log(JSON.stringify({ error: error.message }));
}

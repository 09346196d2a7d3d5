// A user's module with all that it imports, as one file whose hash changes when any of that does.
// What cannot be bundled, such as a native addon, stays an import, and Node loads it.

import { existsSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { BuildFailure, BuildOptions, Plugin, PluginBuild } from "esbuild";
import { type Hashes, NEEDS } from "../agents/transports/unchanged.js";
import { InputError } from "../core/errors.js";
import { hashOf } from "../core/inputs.js";
import { isFile, readBytes, readText } from "./files.js";

export const MAX_MODULE_MEGABYTES = 64;
const MAX_DATA_MEGABYTES = 2047;

const FOR_NODE: BuildOptions = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // Leaves out the comments that name each file's place on this machine.
  minifyWhitespace: true,
  write: false,
  logLevel: "silent",
};

const IMPORT_OF_DEFINE_GAME = /import\{defineGame( as \w+)?\}from"playout"/g;
const BINARY = /\.(node|wasm)$/;
const KNOWS_ITS_PLACE = /\bimport\.meta\b|\b__(dirname|filename|metaOf)\b/;
/** What marks a package that needs files of its own at run time. */
const NEEDS_ITS_FOLDER =
  /\bimport\.meta\b|\b__(dir|file)name\b|\.(node|wasm)["'`]|__require\.resolve|__require\([^"]/;

/** esbuild finds the tsconfig.json of every file but one that it is given as text. */
function fileAbove(folder: string, name: string): string | undefined {
  const path = join(folder, name);
  if (existsSync(path)) return path;
  return dirname(folder) === folder ? undefined : fileAbove(dirname(folder), name);
}

/** Leaves packages and binary files to Node where they cannot be bundled, and lists what it left. */
function leavingToNode(folder: string, left: Set<string>): Plugin {
  async function isSelfContained({ esbuild }: PluginBuild, path: string): Promise<boolean> {
    const built = await esbuild.build({ ...FOR_NODE, entryPoints: [path] }).catch(() => undefined);
    return Boolean(built && !NEEDS_ITS_FOLDER.test(built.outputFiles![0].text));
  }
  const setup = (build: PluginBuild): void =>
    build.onResolve({ filter: /^[^.]|\.(node|wasm)$/ }, async (asked) => {
      const { path, resolveDir, kind, pluginData } = asked;
      if (pluginData || isBuiltin(path) || resolveDir.includes("node_modules")) return undefined;
      const found = await build.resolve(path, { resolveDir, kind, pluginData: true });
      if (BINARY.test(found.path)) {
        return { path: `./${relative(folder, found.path)}`, external: true };
      }
      const root = /^.*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/.exec(found.path)?.[0];
      if (!root || (await isSelfContained(build, found.path))) return undefined;
      const { version } = JSON.parse(readFileSync(fileAbove(root, "package.json")!, "utf8"));
      left.add(`${path}@${version}`);
      return { path, external: true };
    });
  return { name: "leaving-to-node", setup };
}

/** Gives each imported file its own `import.meta` and `__dirname`, and lists the folders of those that use them. */
function withOwnMeta(folder: string, folders: Set<string>): Plugin {
  const setup = (build: PluginBuild): void =>
    build.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => {
      const text = readFileSync(path, "utf8");
      if (!KNOWS_ITS_PLACE.test(text)) return undefined;
      folders.add(dirname(path));
      const { code } = await build.esbuild.transform(text, {
        loader: path.endsWith("ts") ? "ts" : "js",
        sourcefile: relative(folder, path),
        define: {
          "import.meta": "$meta",
          __dirname: "$meta.dirname",
          __filename: "$meta.filename",
        },
        banner: `const $meta = __metaOf(${JSON.stringify(relative(folder, path))});`,
      });
      return { contents: code.replace(/^#!/m, "//") };
    });
  return { name: "with-own-meta", setup };
}

/** The module may import playout where that is not installed beside it, as under npx. */
function withPlayout(isWhole: boolean): Plugin {
  const { resolve: locate } = createRequire(import.meta.url);
  const setup = (build: PluginBuild): void =>
    build.onResolve({ filter: /^playout(\/|$)/ }, ({ path }) =>
      path === "playout" && !isWhole ? { path, external: true } : { path: locate(path) },
    );
  return { name: "with-playout", setup };
}

/** The files in these folders that the code names. If it writes files, those may be its logs. */
function dataBeside(code: string, folders: Set<string>): Hashes {
  if (/writeFile|appendFile|createWriteStream/.test(code)) return {};
  const names = code.split(/["'`}]/).filter((text) => /^.{1,200}\.\w{1,12}$/.test(text));
  const paths = [...folders].flatMap((folder) =>
    names.map((name) => relative("", join(folder, name))),
  );
  const hashes = paths
    .filter(isFile)
    .map((path) => [path, hashOf(readBytes(path, MAX_DATA_MEGABYTES))]);
  return Object.fromEntries(hashes.toSorted());
}

const takesMore = (bundled: string): boolean =>
  /(from|\()"playout"/.test(bundled.replace(IMPORT_OF_DEFINE_GAME, ""));

const refuseBuild =
  (path: string) =>
  (error: BuildFailure): never => {
    const { location, text } = error.errors?.[0] ?? {};
    if (!location) throw error;
    const file = join(dirname(path), location.file);
    throw new InputError(`${file}, line ${location.line}, column ${location.column + 1}: ${text}`);
  };

/** For a browser, which has none of Node's modules. The game's element supplies `defineGame`. */
export async function bundleForPage(path: string, hasPlayout = false): Promise<string> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    ...FOR_NODE,
    platform: "browser",
    target: "es2022",
    entryPoints: [resolve(path)],
    absWorkingDir: dirname(resolve(path)),
    plugins: [withPlayout(hasPlayout)],
  }).catch(refuseBuild(path));
  const { text } = outputFiles![0];
  return takesMore(text) && !hasPlayout ? bundleForPage(path, true) : text;
}

/** The loader supplies `defineGame`, so a module that takes no more does not change with playout. */
export async function bundle(path: string, hasPlayout = false): Promise<Uint8Array> {
  const { build } = await import("esbuild");
  const folder = dirname(resolve(path));
  const isTypeScript = path.endsWith("ts");
  const [packages, folders] = [new Set<string>(), new Set([folder])];
  const contents = readText(path, MAX_MODULE_MEGABYTES);
  const { outputFiles } = await build({
    ...FOR_NODE,
    stdin: {
      contents,
      sourcefile: basename(path),
      resolveDir: folder,
      loader: isTypeScript ? "ts" : "js",
    },
    tsconfig: isTypeScript ? fileAbove(folder, "tsconfig.json") : undefined,
    absWorkingDir: folder,
    plugins: [
      withPlayout(hasPlayout),
      leavingToNode(folder, packages),
      withOwnMeta(folder, folders),
    ],
  }).catch(refuseBuild(path));
  const { text } = outputFiles![0];
  if (takesMore(text) && !hasPlayout) return bundle(path, true);
  // A module that looks beside itself is known by its path too, and by the data there.
  const looksBeside = KNOWS_ITS_PLACE.test(text) || text.includes('.node"');
  if (!looksBeside && packages.size === 0) return outputFiles![0].contents;
  const needs = {
    packages: [...packages].sort(),
    path: looksBeside ? relative("", path) : undefined,
    files: looksBeside ? dataBeside(text, folders) : {},
  };
  return new TextEncoder().encode(`${text}${NEEDS}${JSON.stringify(needs)}\n`);
}

// What a user's module finds around it: its imports, its folder, and `require`.

import { Fault } from "../../core/thrown.js";

export interface ModuleHost {
  import(specifier: string, options?: ImportCallOptions): Promise<unknown>;
  readonly meta: object;
  readonly require?: NodeJS.Require;
  readonly __dirname?: string;
  readonly __filename?: string;
  /** `import.meta` of a file that is bundled into the module, by its relative path. */
  readonly __metaOf: (path: string) => object;
}

type Import = ModuleHost["import"];

/** All that a module needs of `playout` to define a game. */
const PLAYOUT = { defineGame: (game: unknown): unknown => game };

const importHere: Import = (specifier) =>
  import(/* @vite-ignore */ /* webpackIgnore: true */ specifier);

/** An `import()` that resolves as it would in that file. */
function importFrom(path: string): Import {
  if (process.versions.bun) {
    const { resolve } = process.getBuiltinModule("module").createRequire(path);
    return (specifier) => importHere(resolve(specifier));
  }
  const { runInThisContext, constants } = process.getBuiltinModule("vm");
  return runInThisContext("(specifier, options) => import(specifier, options)", {
    filename: path,
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  });
}

const withPlayout =
  (load: Import): Import =>
  async (specifier, options) =>
    specifier === "playout" ? PLAYOUT : load(specifier, options);

/** `isOnDisk` is false for a module that was given as text. */
export function hostFor(source: string, isOnDisk: boolean): ModuleHost {
  if (!globalThis.process) {
    const meta = { url: `${globalThis.location}` };
    return { import: withPlayout(importHere), meta, __metaOf: () => meta };
  }
  const { dirname, resolve } = process.getBuiltinModule("path");
  const { pathToFileURL } = process.getBuiltinModule("url");
  const { createRequire } = process.getBuiltinModule("module");
  const path = resolve(source);

  function metaOf(relativePath = ""): object {
    // It would look for its data in the wrong place, and might play on without it.
    if (isOnDisk && !process.getBuiltinModule("fs").existsSync(path)) {
      throw new Fault(`uses import.meta, so it must be at ${source} on this machine too`);
    }
    const filename = relativePath ? resolve(dirname(path), relativePath) : path;
    const url = pathToFileURL(filename).href;
    const urlOf = (specifier: string): string =>
      /^(\.|\/|\w+:)/.test(specifier)
        ? new URL(specifier, url).href
        : pathToFileURL(createRequire(filename).resolve(specifier)).href;
    return { url, filename, dirname: dirname(filename), resolve: urlOf };
  }

  return {
    import: withPlayout(importFrom(path)),
    get meta() {
      return metaOf();
    },
    require: createRequire(path),
    __dirname: dirname(path),
    __filename: path,
    __metaOf: metaOf,
  };
}

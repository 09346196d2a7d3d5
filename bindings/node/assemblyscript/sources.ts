// What the compiler's process and its cache share.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export const MAX_SOURCE_MEGABYTES = 16;

export interface Compiled {
  /** In base64. */
  wasm: string;
  /** The hash of each file that went in, by its path from the game's folder. */
  sources: Record<string, string>;
}

export const packageFile = (path: string): string =>
  join(dirname(createRequire(import.meta.url).resolve("playout/package.json")), path);

/** The code that is compiled into every game, by its name in the compiler's library. */
export function readSupport(): Record<"library" | "runtime", Record<string, string>> {
  const read = (name: string): string =>
    readFileSync(packageFile(`assembly/rules/${name}.ts`), "utf8");
  return {
    library: {
      "playout/assembly": 'export * from "./playout";',
      "playout/playout": read("playout"),
    },
    // The exports of a file at the top of the library are global. They replace the usual runtime.
    runtime: { "playout-runtime": read("runtime"), "rt/index-minimal": "" },
  };
}

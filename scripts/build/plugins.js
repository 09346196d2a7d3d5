// The build's plugins for esbuild.

import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

/** Drops the indentation and the comments of lit's templates, which a minifier must leave alone. */
export const compactTemplates = {
  name: "compact-templates",
  setup(build) {
    build.onLoad({ filter: /[/\\](bindings[/\\]web|element)[/\\].*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/^ +(\/\* .*\*\/$)?/gm, ""),
      loader: "ts",
    }));
  },
};

/** Kernels that belong to no game, of which a worker has its own copy. */
const SHARED_WASM = /(math|search)\.js$/;

/** An element hands its WASM to its worker, so that the bytes are in its file only once. */
export const wasmFromElement = {
  name: "wasm-from-element",
  setup(build) {
    build.onLoad({ filter: /build[/\\]wasm[/\\]\w+\.js$/ }, ({ path }) =>
      SHARED_WASM.test(path) ? undefined : { contents: "export default self.WASM" },
    );
  },
};

/** A game may have a smaller kernel for its element, in assembly/GAME/element. */
export const elementKernels = {
  name: "element-kernels",
  setup(build) {
    build.onResolve({ filter: /^#build\/wasm\/\w+$/ }, ({ path }) => {
      const smaller = resolve(path.slice(1), "element.js");
      return existsSync(smaller) ? { path: smaller } : undefined;
    });
  },
};

/** A game loads its part of the report on demand, which an element never makes. */
export const withoutReports = {
  name: "without-reports",
  setup(build) {
    build.onLoad({ filter: /games[/\\]\w+[/\\]view[/\\]sections\.ts$/ }, () => ({
      contents: "export {}",
    }));
  },
};

/** cross-spawn goes into scripts that pages run too, so it asks for Node's modules at run time. */
export const builtinsAtRunTime = {
  name: "builtins-at-run-time",
  setup(build) {
    build.onResolve({ filter: /^(child_process|fs|path)$/ }, ({ path }) => ({
      path,
      namespace: "builtin",
    }));
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = globalThis.process?.getBuiltinModule("${path}")`,
    }));
  },
};

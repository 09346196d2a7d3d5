// The build's plugins for esbuild.

import { readFileSync } from "node:fs";

/**
 * workerpool requires Node's own modules, though only when it finds itself in Node. A user's
 * bundler would stop at those names, so they are asked for in a way that it does not follow.
 */
export const portableWorkerpool = {
  name: "portable-workerpool",
  setup(build) {
    // Its spare worker is never used, and names a source map that makes Vite complain.
    build.onLoad({ filter: /workerpool.*embeddedWorker\.js$/ }, () => ({ contents: "" }));
    const namespace = "builtin";
    build.onResolve({ filter: /^(os|worker_threads|child_process)$/ }, ({ path }) => ({
      path,
      namespace,
    }));
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
  },
};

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

/** An element hands its WASM to its worker, so that the bytes are in its file only once. */
export const wasmFromElement = {
  name: "wasm-from-element",
  setup(build) {
    build.onLoad({ filter: /build[/\\]wasm[/\\]\w+\.js$/ }, () => ({
      contents: "export default self.WASM",
    }));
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

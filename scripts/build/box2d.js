// Adapts box2d3-wasm's plain build to run from one string, in Node and in any page.
// The version is pinned, and each edit fails loudly if the text that it expects is gone.

import { readFileSync } from "node:fs";
import { transform } from "esbuild";
import { writeModule, writeTextModule } from "./modules.js";
import { noticeOf } from "./notices.js";

export const BOX2D = "node_modules/box2d3-wasm/build/dist/es/compat/Box2D.compat";
const COMPILED_IN = ["Box2D", "enkiTS", "Emscripten", "musl"];

/**
 * Replaces embind's way of making a binding, which compiles a string and so needs a page to allow
 * 'unsafe-eval'. Each binding also gets `raw`, the same function over pointers, for inner loops.
 */
function createJsInvoker(types, isMethod, returns) {
  return (_name, _fail, invoker, target, runDestructors, fromWire, thisToWire, ...toWire) => {
    function binding(...values) {
      const destructors = [];
      const wired = isMethod ? [thisToWire(destructors, this)] : [];
      for (let i = 0; i < types.length - 2; i++) wired.push(toWire[i](destructors, values[i]));
      const result = invoker(target, ...wired);
      runDestructors(destructors);
      return returns ? fromWire(result) : undefined;
    }
    return Object.assign(binding, { raw: invoker.bind(null, target) });
  };
}

const EDITS = [
  [/^function createJsInvoker\([^]*?^}/m, createJsInvoker.toString()],
  // Box2D times every stage of every step for a profile that nobody reads: a fifth of a small step.
  [/^function _clock_time_get\([^]*?^}/m, "function _clock_time_get() { return 0; }"],
  // The rest would look for the WASM on disk or by URL; we hand it over.
  [/^var ENVIRONMENT_IS_NODE = .*/m, ""],
  [/\bENVIRONMENT_IS_NODE\b/g, "false"],
  [/new URL\("Box2D.compat.wasm", import\.meta\.url\)\.href|import\.meta\.url/g, '""'],
];

export function adaptGlue(glue) {
  const edit = (text, [pattern, replacement]) => {
    if (text.search(pattern) < 0) throw new Error(`box2d3-wasm no longer has ${pattern}`);
    return text.replace(pattern, () => replacement);
  };
  return EDITS.reduce(edit, glue);
}

export async function buildBox2d() {
  const sources = [BOX2D, ...COMPILED_IN.map(noticeOf)];
  const { code } = await transform(adaptGlue(readFileSync(`${BOX2D}.mjs`, "utf8")), {
    minify: true,
  });
  writeModule("build/box2d.js", code, sources);
  writeTextModule("build/wasm/box2d.js", readFileSync(`${BOX2D}.wasm`, "base64"), sources);
}

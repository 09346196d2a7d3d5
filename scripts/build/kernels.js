// Compiles assembly/ to WASM.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { foldersWith, writeModule, writeTextModule } from "./modules.js";

/** Its runtime and standard library are compiled into every kernel. */
const COMPILER = "node_modules/assemblyscript/package.json";
const CACHE = "node_modules/.cache/playout";

/** A kernel's entry, and all that it imports. */
function sourcesOf(name) {
  const files = new Set([`assembly/${name}/index.ts`]);
  for (const file of files) {
    for (const [, path] of readFileSync(file, "utf8").matchAll(/(?:from|import) "(\.[^"]*)"/g)) {
      const forms = ["", ".ts", "/index.ts"].map((ending) => join(dirname(file), path + ending));
      const found = forms.find((form) => form.endsWith(".ts") && existsSync(form));
      if (found) files.add(found);
    }
  }
  return files;
}

/** A kernel may have flags of its own, which extend the common ones. */
const configsOf = (name) => [`assembly/${name}/asconfig.json`, "asconfig.json"].filter(existsSync);

/** Of all that can change a kernel: its sources, the compiler and its flags. */
function hashOf(name) {
  const files = [...sourcesOf(name), ...configsOf(name), COMPILER, "scripts/build/kernels.js"];
  const contents = files.map((file) => [file, readFileSync(file, "utf8")]);
  return createHash("sha256").update(JSON.stringify(contents)).digest("hex");
}

/**
 * A byte as one of 84 ASCII characters, after a prefix if it is 84 or more; `wasmModule` reads it.
 * That gzips a fifth smaller than base64, which hides repeats by splitting bytes. The commonest bytes
 * are the lowest, and become small letters like the code around them.
 */
const asText = (byte) =>
  ["", "|", "}", "~"][Math.floor(byte / 84)] + String.fromCharCode(40 + ((byte + 57) % 84));

async function compile(name) {
  const asc = await import("assemblyscript/asc");
  const outputs = {};
  const flags = ["--config", configsOf(name)[0], "--bindings", "esm"];
  const { error } = await asc.main(
    [`assembly/${name}/index.ts`, "--outFile", "kernel.wasm", ...flags],
    { stderr: process.stderr, writeFile: (path, content) => (outputs[basename(path)] = content) },
  );
  if (error) throw error;
  return {
    wasm: Array.from(outputs["kernel.wasm"], asText).join(""),
    typings: outputs["kernel.d.ts"],
  };
}

async function compileOnce(name) {
  const cached = join(CACHE, `${basename(name)}-${hashOf(name)}.json`);
  if (!existsSync(cached)) {
    mkdirSync(CACHE, { recursive: true });
    const draft = `${cached}.${process.pid}`;
    writeFileSync(draft, JSON.stringify(await compile(name)));
    renameSync(draft, cached);
  }
  return JSON.parse(readFileSync(cached, "utf8"));
}

export async function buildKernels() {
  // A game's further kernels are in folders of its own.
  const within = (game) => foldersWith(`assembly/${game}`, "index.ts").map((k) => `${game}/${k}`);
  for (const name of foldersWith("assembly", "index.ts").flatMap((g) => [g, ...within(g)])) {
    const { wasm, typings } = await compileOnce(name);
    writeTextModule(`build/wasm/${name}.js`, wasm, [COMPILER]);
    // The bindings are checked against the compiler's own typings, so that they cannot drift.
    writeModule(`build/kernels/${name}.d.ts`, typings);
  }
}

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readInput } from "../../bindings/node/inputs.ts";
import { scratch } from "../support/cli.js";
import { program } from "../support/needs.js";

export const CLANG = program("WASM_LD", "wasm-ld") && program("CLANG", "clang");

export const example = (file) => resolve(import.meta.dirname, "../../examples/games", file);

export const fromAssemblyScript = async (path) => (await readInput(path, ".js"))[0].bytes;

export function fromC(input) {
  const file = join(scratch(), "game.wasm");
  execFileSync(
    CLANG,
    [..."--target=wasm32 -nostdlib -w -Wl,--no-entry -x c - -o".split(" "), file],
    { input },
  );
  return readFileSync(file);
}

/** Nim in C. `changes` replace or add functions, by name; null leaves one out. */
export function nimInC(changes = {}) {
  const functions = {
    seats: "int(void) { return 2; }",
    stateBytes: "int(void) { return sizeof(State); }",
    start: "void(State *s) { s->stones = 21; }",
    turn: "int(State *s) { return s->seat; }",
    moves:
      "int(State *s, int *out) { int n = 0; for (; n < 3 && n < s->stones; n++) out[n] = n + 1; return n; }",
    play: "void(State *s, int n) { s->stones -= n; s->seat ^= 1; }",
    score: "double(State *s, int seat) { return seat != s->seat; }",
    ...changes,
  };
  const exported = Object.entries(functions)
    .filter(([, code]) => code)
    .map(
      ([name, code]) => `__attribute__((export_name("${name}"))) ${code.replace("(", ` ${name}(`)}`,
    );
  return fromC(`typedef struct { int stones, seat, secret; } State;
    static int setting = 21;
    __attribute__((import_module("playout"), import_name("random"))) double draw(void);
    __attribute__((import_module("env"), import_name("now"))) double now(void);
    ${exported.join("\n")}`);
}

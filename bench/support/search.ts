// What the benchmarks of the searches share: the example games, and the peers.

import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

/** The release whose searches were plain JavaScript. */
const RELEASE = "8d4996e";

export const built = (name: string): string => resolve("build/bench", name);

/** The path of an example as one JavaScript module. */
export function bundleExample(name: string): string {
  const outfile = built(`${name}.mjs`);
  const alias = { playout: resolve("bindings/rules/definition.ts") };
  buildSync({
    entryPoints: [`examples/games/${name}.ts`],
    outfile,
    bundle: true,
    format: "esm",
    alias,
  });
  return outfile;
}

export async function importFile<Exports>(path: string): Promise<Exports> {
  return import(pathToFileURL(path).href);
}

/** Connect Four, compiled from each language. */
export function compiledConnectFour(): Record<"AssemblyScript" | "C", Uint8Array> {
  const [as, c] = [built("connect4-as.wasm"), built("connect4-c.wasm")];
  execFileSync(process.execPath, [
    "dist/cli.js",
    "check",
    "examples/games/connect4.as.ts",
    "--out",
    as,
  ]);
  execSync(`clang --target=wasm32 -O3 -nostdlib -Wl,--no-entry -o ${c} examples/games/connect4.c`);
  return { AssemblyScript: readFileSync(as), C: readFileSync(c) };
}

/** Compiles a peer in C, and returns a way to run it and read its JSON. */
export function nativePeer(
  source: string,
): (words: number[], input?: string) => Record<string, number> {
  const program = built(source.replace(/\W+/g, "-"));
  execFileSync("cc", ["-O3", "-march=native", "-w", source, "-lm", "-o", program]);
  return (words, input) =>
    JSON.parse(execFileSync(program, words.map(String), { input, encoding: "utf8" }));
}

/** The path of an agent's module that plays an example by the release's own `mcts`. */
export function releasedAgent(game: string, iterations: number): string {
  mkdirSync(built("release"), { recursive: true });
  execSync(`git archive ${RELEASE} bindings | tar -x -C ${built("release")}`);
  const source = built(`release/${game}.js`);
  writeFileSync(
    source,
    `import game from ${JSON.stringify(bundleExample(game))};
    import { mcts } from "./bindings/agents/general/mcts.ts";
    const model = { ...game, hidden: Boolean(game.view), checkLength() {} };
    export function move({ state, legal, seat, random }) {
      const world = (chance) => (game.view ? game.sample(state, chance) : state);
      return legal[mcts({ model, seat, legal, world, random }, ${iterations}, 1)];
    }`,
  );
  const outfile = built(`released-${game}.mjs`);
  buildSync({ entryPoints: [source], outfile, bundle: true, format: "esm" });
  return outfile;
}

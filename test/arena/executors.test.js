// Users' games and programs give the same rows wherever they are played.

import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { fromAssemblyScript } from "../search/support.js";
import { CHROMIUM, DIST, host, openPage } from "../support/browser.js";
import { output, playout } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { REDIS, startRedis, startWorker } from "../support/redis.js";
import { runWithRows } from "../support/rows.js";
import { example, nim } from "./support.js";

test.skipIf(!REDIS)(
  "on a queue, whose workers must allow modules, and programs apart",
  async () => {
    const { url } = await startRedis();
    const flaky = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { episode, legal } = JSON.parse(line);
    console.log(episode % 5 ? JSON.stringify(legal[0]) : "null");
  });`;
    const { cwd } = folderWith({ "bot.cjs": flaky });
    const game = [
      "run",
      example("kuhn-poker"),
      "--agent",
      "mcts:iterations=20",
      "--agent",
      "equilibrium",
      "--episodes",
      "300",
      "--json",
    ];
    const withProgram = [
      ...game,
      "--agent",
      `exec:node ${join(cwd, "bot.cjs")}`,
      "--opponent",
      "random",
      "--on-error",
      "lose",
      "--until",
      "known",
    ];
    const queue = ["--queue", url];

    await startWorker(url);
    expect((await playout([...game, ...queue])).err).toMatch(
      /no worker will play this run.*--allow-modules/,
    );
    await startWorker(url, { flags: ["--allow-modules"] });
    expect((await playout([...withProgram, ...queue])).err).toMatch(
      /runs no programs.*--allow-programs[^]*no worker will play|no worker will play.*--allow-programs/,
    );
    await startWorker(url, { flags: ["--allow-modules", "--allow-programs"] });
    const compiled = [
      "run",
      example("shut-the-box.as"),
      ..."--agent greedy --episodes 300 --json".split(" "),
    ];
    for (const words of [game, withProgram, compiled])
      expect(await output([...words, ...queue])).toBe(await output(words));
  },
);

test.skipIf(!CHROMIUM).each(["blob:", "'none'"])(
  "in a browser with worker-src %s",
  async (workers) => {
    const chancy = nim(
      "play: (s, move, random) => ({ stones: Math.max(0, s.stones - move - (random() < 0.3)), seat: 1 - s.seat })",
    );
    const files = {
      "nim.js": `import { defineGame } from "playout";\n${chancy.replace("default {", "default defineGame({").replace(/;$/, ")")}`,
      "take.js":
        "export const parameters = { n: 1 }; export const move = ({ legal, parameters }) => Math.min(parameters.n, legal.length)",
    };
    const experiment = {
      game: "nim.js",
      agents: ["mcts:iterations=50", "minimax:depth=3", "take.js:n=1|2", "random"],
      episodes: 20,
    };
    const { outputFiles } = await build({
      entryPoints: ["test/support/rows.js"],
      bundle: true,
      globalName: "library",
      write: false,
    });
    const policy = `script-src 'self' data: 'wasm-unsafe-eval'; worker-src ${workers}`;
    const page = await openPage();
    await page.goto(
      await host(DIST, {
        "/index.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><link rel="icon" href="data:,"><script src="library.js"></script>`,
        "/library.js": outputFiles[0].text,
      }),
    );
    const there = await page.evaluate(
      ([given, options]) => library.runWithRows(given, options),
      [experiment, { files }],
    );
    // The browser reports the worker that it refused.
    if (workers === "'none'") page.problems.length = 0;
    expect(there.rows).toEqual((await runWithRows(experiment, { files })).rows);

    const bytes = await fromAssemblyScript(example("shut-the-box.as"));
    const compiled = { game: "box.wasm", agents: ["mcts:iterations=20", "random"], episodes: 300 };
    const inWasm = await page.evaluate(
      ([given, list]) =>
        library.runWithRows(given, { files: { "box.wasm": Uint8Array.from(list) } }),
      [compiled, [...bytes]],
    );
    if (workers === "'none'") page.problems.length = 0;
    expect(inWasm.rows).toEqual(
      (await runWithRows(compiled, { files: { "box.wasm": bytes } })).rows,
    );
  },
);

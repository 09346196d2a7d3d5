import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { loadGame } from "../../bindings/registry/games.ts";
import { CHROMIUM, DIST, host, openPage } from "../support/browser.js";
import { EXPERIMENTS } from "../support/experiments.js";
import { runWithRows } from "../support/rows.js";

const LONG = { game: "2048", agents: ["greedy"], episodes: 1e9 };

let bundled;

/** A page where `runWithRows` is the same code as here, bundled as a user's would be. */
async function openLibrary(workerSources) {
  bundled ??= build({
    entryPoints: [join(import.meta.dirname, "../support/rows.js")],
    bundle: true,
    globalName: "library",
    write: false,
  });
  const policy = `script-src 'self' 'wasm-unsafe-eval'; worker-src ${workerSources}`;
  const page = await openPage();
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  const files = {
    "/index.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}">
      <link rel="icon" href="data:,"><script src="library.js"></script>`,
    "/library.js": (await bundled).outputFiles[0].text,
  };
  await page.goto(await host(DIST, files));
  return Object.assign(page, { started: workers });
}

/** Stops a run that would take minutes at its third report of progress. */
async function cancelLongRun(experiment) {
  const controller = new AbortController();
  const seen = [];
  const onProgress = ({ done }) => seen.push(done) === 3 && controller.abort();
  const options = { signal: controller.signal, onProgress, workers: 2 };
  const error = await library.runWithRows(experiment, options).catch((reason) => reason);
  return { seen, error: error.name };
}

describe.skipIf(!CHROMIUM)("run() in a browser", () => {
  test.each(Object.keys(EXPERIMENTS))("%s gives the same rows as in Node", async (name) => {
    const { clock } = await loadGame(name);
    const untimed = ({ rows }) =>
      Object.entries(rows).map(([agent, own]) => [
        agent,
        own.map((row) => ({ ...row, [clock]: 0 })),
      ]);
    const page = await openLibrary("blob:");
    const [there, here] = await Promise.all([
      page.evaluate((experiment) => library.runWithRows(experiment), EXPERIMENTS[name]),
      runWithRows(EXPERIMENTS[name], { workers: 1 }),
    ]);
    expect(Object.values(here.rows)[0]).toHaveLength(EXPERIMENTS[name].episodes);
    expect(untimed(there)).toEqual(untimed(here));
  });

  test("a long run plays on workers, reports progress, and ends them when cancelled", async () => {
    const page = await openLibrary("blob:");
    const { seen, error } = await page.evaluate(cancelLongRun, LONG);
    expect(error).toBe("AbortError");
    expect(0 < seen[0] && seen[0] < seen[1] && seen[1] < seen[2]).toBe(true);
    expect(page.started.length).toBeGreaterThanOrEqual(2);
    await expect.poll(() => page.workers()).toEqual([]);
  });

  test("where the CSP forbids workers it plays inline, to the same result", async () => {
    const page = await openLibrary("'none'");
    const experiment = { game: "2048", options: { rows: 5 }, episodes: 3000 };
    const summary = async (given) => (await library.runWithRows(given, { workers: 2 })).agents;
    expect(await page.evaluate(summary, experiment)).toEqual(
      (await runWithRows(experiment)).agents,
    );
    expect((await page.evaluate(cancelLongRun, LONG)).error).toBe("AbortError");
    expect(page.started.length).toBeLessThanOrEqual(1);
    // The browser itself logs the one attempt that tells, and Firefox counts it as a worker.
    expect(page.problems.splice(0)).toEqual([expect.stringContaining("worker-src")]);
  });
});

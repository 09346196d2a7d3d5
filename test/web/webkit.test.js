// A smoke test in WebKitGTK, Safari's engine, by plain WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { nim as nimRules } from "../arena/support.js";
import { loadGame } from "../../bindings/registry/games.ts";
import { DIST, host } from "../support/browser.js";
import { EXPERIMENTS } from "../support/experiments.js";
import { program } from "../support/needs.js";
import { runWithRows } from "../support/rows.js";

const DRIVER = program("WEBKIT_DRIVER", "WebKitWebDriver");
const XVFB = program("XVFB_RUN", "xvfb-run");

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function openWebKit() {
  const port = await freePort();
  const words = ["--auto-servernum", DRIVER, "--host=127.0.0.1", `--port=${port}`];
  const driver = spawn(XVFB, words, { detached: true, stdio: "ignore" });
  onTestFinished(() => void process.kill(-driver.pid));
  async function send(path, body) {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await expect.poll(() => send("status")).toMatchObject({ ready: true });
  const capabilities = { alwaysMatch: { timeouts: { script: 100_000 } } };
  const { sessionId } = await send("session", { capabilities });
  return {
    goto: (url) => send(`session/${sessionId}/url`, { url }),
    async evaluate(action, ...args) {
      const script = `return Promise.resolve((${action})(...arguments)).then(JSON.stringify)`;
      return JSON.parse(await send(`session/${sessionId}/execute/sync`, { script, args }));
    },
  };
}

function playToTheEnd(game, attributes) {
  const element = Object.assign(document.createElement(`playout-${game}`), attributes);
  return new Promise((resolve, reject) => {
    element.addEventListener("playout-end", ({ detail }) => resolve(detail));
    element.addEventListener("playout-error", ({ detail }) => reject(detail.message));
    document.body.replaceChildren(Object.assign(element, { autoplay: true, speed: 1e5 }));
  });
}

test.skipIf(!DRIVER || !XVFB)("WebKit gives Node's rows, and plays every element", async () => {
  const games = Object.keys(EXPERIMENTS);
  const entryPoints = [join(import.meta.dirname, "../support/rows.js")];
  const bundled = await build({ entryPoints, bundle: true, globalName: "library", write: false });
  const scripts = ["library", ...["game", ...games].map((game) => `elements/${game}`)];
  const site = await host(DIST, {
    "/index.html": `<!doctype html><body>${scripts.map((name) => `<script src="${name}.js"></script>`).join("")}`,
    "/library.js": bundled.outputFiles[0].text,
  });
  const page = await openWebKit();
  await page.goto(site);

  for (const game of games) {
    const { clock } = await loadGame(game);
    const untimed = (rows) => JSON.stringify(rows, (key, value) => (key === clock ? 0 : value));
    const experiment = { ...EXPERIMENTS[game], episodes: Math.min(EXPERIMENTS[game].episodes, 4) };
    // As text, since WebDriver does not keep the order of keys.
    const there = await page.evaluate(
      async (given) => (await library.runWithRows(JSON.parse(given))).rows,
      JSON.stringify(experiment),
    );
    expect(untimed(there)).toBe(untimed((await runWithRows(experiment)).rows));
  }

  const play = (game, attributes) => page.evaluate(playToTheEnd, game, attributes);
  const agent = "expectimax:depth=1";
  const { rows } = await runWithRows({
    game: "2048",
    options: { rows: 2 },
    agents: [agent],
    episodes: 1,
  });
  expect((await play("2048", { agent, rows: 2, seed: 1 })).score).toBe(rows[agent][0].score);
  expect((await play("pirates", {})).results).toMatchObject([{ won: true }, { won: true }]);
  expect((await play("grid", { map: "...", from: "0,0", to: "2,0" })).length).toBe(2);
  expect((await play("slingshot", { agent: "planner:shots=10" })).won).toBe(true);
  const nim = { rules: nimRules(), options: "stones=5", players: "minimax:depth=5 mcts" };
  expect((await play("game", nim)).scores).toEqual([1, 0]);

  await page.goto(`${site}playground/#tab=2048&agent=random&agent=greedy&episodes=2000`);
  const pressRun = () => {
    const tab = document
      .querySelector("playground-app")
      .shadowRoot?.querySelector("playground-game")?.shadowRoot;
    const results = tab?.querySelector("playground-results")?.shadowRoot;
    if (results?.querySelector(".empty")) tab.querySelector(".run").click();
    return results?.querySelector(".verdict")?.textContent ?? null;
  };
  const { verdict } = await runWithRows({
    game: "2048",
    agents: ["random", "greedy"],
    episodes: 2000,
  });
  await expect.poll(() => page.evaluate(pressRun), { interval: 500 }).toBe(verdict);
});

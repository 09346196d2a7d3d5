// `--on-error lose` blames the side that failed.

import { expect, test } from "vitest";
import { run } from "../../dist/node.js";
import { nim } from "./support.js";

const files = {
  "nim.js": nim(),
  "flaky.js":
    "export const parameters = { idle: 0 }; export const move = ({ legal, random }) => (random() < 0.05 ? null : legal[0]);",
  "broken.js": "export const move = () => null;",
};
const losing = (experiment, options) =>
  run({ game: "nim.js", onError: "lose", ...experiment }, { files, ...options });

test("an agent that is also the opponent is not charged with the opponent's faults", async () => {
  const { agents, comparisons } = await losing({ agents: ["flaky.js:idle=1|0"], episodes: 100 });
  expect(agents[0].lost).toBeGreaterThan(10);
  expect([agents[1].lost, comparisons[0].outcome]).toEqual([agents[0].lost, "identical"]);
});

test("of two sides that always fail, each forfeits the games in which it moves first", async () => {
  const { agents, verdict } = await losing({
    agents: ["broken.js"],
    opponents: ["broken.js"],
    episodes: 20,
  });
  expect(agents[0].lost).toBe(20);
  expect(verdict).toMatch(/Opponents forfeited games in 20 episodes of broken.js/);
});

test("a simulator's agent may hang in the very first episode", async () => {
  const own = {
    "sim.js": "export default { episode: ({ agent, episode }) => ({ score: agent.act(episode) }) }",
    "slow.js": "export function act(episode) { while (episode === 0); return 1; }",
  };
  const { agents } = await losing(
    { game: "sim.js", agents: ["slow.js"], episodes: 3 },
    { files: own, timeout: 1 },
  );
  expect(agents[0].lost).toBe(1);
});

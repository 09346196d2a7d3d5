// What every game must do. A new game adds test/GAME/experiment.json, and records its playthrough.

import { beforeAll, describe, expect, test } from "vitest";
import { poolExecutor } from "../bindings/executors/pool.ts";
import { loadSetup } from "../bindings/runner/prepare.ts";
import { GAME_NAMES, loadWorkerScript } from "../bindings/registry/games.ts";
import { EXPERIMENTS } from "./support/experiments.js";

const ARRAYS = { uint32: Uint32Array, float64: Float64Array, boolean: Uint8Array, text: Array };

describe.each(GAME_NAMES)("%s", (name) => {
  let setup, game, shard, whole;

  /** Each agent's rows as lists, without measured times. */
  const rowsOf = (results) =>
    results.map((columns) => {
      const names = Object.keys(game.columns).filter((column) => column !== game.clock);
      return Array.from(columns[names[0]], (_, i) => names.map((column) => columns[column][i]));
    });
  const play = async (changes) => rowsOf(await game.play({ ...shard, ...changes }));

  beforeAll(async () => {
    setup = await loadSetup({ game: name, ...EXPERIMENTS[name] });
    game = setup.game;
    const { options, seed, agents, episodes } = setup;
    shard = { options, seed, inputs: {}, agents, start: 0, end: episodes };
    whole = await play();
  });

  test("fills the columns that it declares, and measures only those", async () => {
    for (const columns of await game.play({ ...shard, end: 2 })) {
      expect(Object.keys(columns)).toEqual(Object.keys(game.columns));
      for (const [column, type] of Object.entries(game.columns)) {
        expect(columns[column]).toBeInstanceOf(ARRAYS[type]);
        expect(columns[column]).toHaveLength(2);
      }
    }
    for (const { column } of [...game.measures(setup.agents), ...game.rates]) {
      expect(game.columns).toHaveProperty(column);
    }
  });

  test("an episode depends on nothing that is played before it or beside it", async () => {
    for (const [i, agent] of [...setup.agents.entries()].toReversed()) {
      expect(await play({ agents: [agent], start: 3 })).toEqual([whole[i].slice(3)]);
      expect(await play({ agents: [agent], start: 1, end: 2 })).toEqual([[whole[i][1]]]);
    }
  });

  test("a worker gives the same rows", async () => {
    const pool = poolExecutor(await loadWorkerScript(game), 1);
    expect(rowsOf((await pool.play(shard).finally(pool.close)).columns)).toEqual(whole);
  });

  test("another seed gives other rows", async () => {
    expect(await play({ seed: setup.seed + 2 ** 32 })).not.toEqual(whole);
  });

  test("plays as recorded under this version of its rules", async () => {
    const lines = [];
    for (const [i, agent] of setup.agents.entries()) {
      lines.push(`# ${agent.label}`, ...whole[i].map((row) => row.join(" ")));
      const steps = [...(await game.replay({ ...shard, agent, episode: 1 }))];
      lines.push(`${steps.length} steps, ending:`, ...steps.slice(-2).map(({ text }) => text));
    }
    const file = `fixtures/playthroughs/${name}-rules-${game.rules}.txt`;
    await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(file);
  });
});

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Engine } from "../../bindings/games/2048/kernel/engine.ts";
import { Network } from "../../bindings/games/2048/kernel/network.ts";
import { policyOf } from "../../bindings/games/2048/agents/built-in.ts";
import { parseBoard } from "../../bindings/games/2048/rules/board.ts";
import { hintFrom } from "../../bindings/games/2048/agents/hint.ts";
import { GameState } from "../../bindings/games/2048/rules/state.ts";
import { NETWORKS } from "../../bindings/games/2048/agents/training.ts";
import { readWeights, writeWeights } from "../../bindings/games/2048/formats/weights.ts";
import { expectRefusal, FIXTURES, output, scratch, start } from "../support/cli.js";
import { PlainNetwork } from "./plain-network.js";
import * as plain from "./plain.js";

const SMALL = { shape: { tuples: NETWORKS.small, optimism: 0 }, coherence: false };
const FIXTURE = join(FIXTURES, "weights-format-1.weights");

test.each([
  ["small", { coherence: false, optimism: 0, rate: 0.1 }],
  ["small", { coherence: true, optimism: 0, rate: 1 }],
  ["large", { coherence: false, optimism: 5000, rate: 0.1 }],
])("the %s network with %j learns and searches as a plain one does", (name, settings) => {
  const shape = { tuples: NETWORKS[name], ...settings };
  const [trainer, reference] = [new Network({ shape, ...settings }), new PlainNetwork(shape)];
  for (let game = 0; game < 6; game++) {
    expect(
      trainer.train({ thread: game, seed: 7, start: game, end: game + 1, rate: shape.rate }).score,
    ).toBe(reference.train(7, game));
  }

  const parameters = { depth: 2, cutoff: 0 };
  const policy = policyOf(
    { name: "ntuple", parameters },
    { network: new Network(trainer.shared).value },
  );
  for (const text of [
    "2 4 8 16/0 0 4 32/0 0 2 2/0 0 0 0",
    "32768 32768 4 2/2 4 8 2/4 2 4 8/2 8 2 4",
  ]) {
    const board = parseBoard(text);
    const expected = plain.expectimax(board, 2, { ...reference, lost: 0, countsRewards: true });
    const close = expected.map((each) => (each === null ? null : expect.closeTo(each, 4)));
    expect(Object.values(hintFrom(policy, board).values)).toEqual(close);
  }
});

test.each([
  ["16384 4096 2048 64/2 4 8 16/0 0 0 0/0 0 0 2", "4096 2048 1024 64/2 4 8 16/0 0 0 0/0 0 0 2"],
  ["8192 4096 512 512/2 4 8 16/0 0 0 0/0 0 0 2", "4096 2048 512 512/2 4 8 16/0 0 0 0/0 0 0 2"],
  ["4096 512 64 4/2 4 8 16/0 0 0 0/0 0 0 2", "4096 512 64 4/2 4 8 16/0 0 0 0/0 0 0 2"],
  [
    "8192 4096 2048 1024/64 128 256 512/32 2 0 0/0 0 0 2",
    "8192 4096 2048 1024/64 128 256 512/32 2 0 0/0 0 0 2",
  ],
])("downgrading from 8192 values %s as %s", (board, seen) => {
  const { numbers, value } = new Network(SMALL);
  numbers.forEach((_, i) => (numbers[i] = (i * 7919) % 1013));
  const evaluator = { network: value };
  const hintOn = (text, downgrade) =>
    hintFrom(policyOf({ name: "ntuple", parameters: { downgrade } }, evaluator), parseBoard(text));
  expect(hintOn(board, 8192)).toEqual(hintOn(seen, 0));
});

test("a game with downgrading is played on the real board", async () => {
  const network = new Network(SMALL);
  network.train({ thread: 0, seed: 1, start: 0, end: 1500, rate: 0.1 });
  const evaluator = { network: network.value };
  const policy = policyOf({ name: "ntuple", parameters: { depth: 2, downgrade: 1024 } }, evaluator);
  const whole = Engine.for(policy).resize({ rows: 4, columns: 4 }).play("scalar", 1, 0, 1);
  const state = new GameState({ rows: 4, columns: 4 }, 1, 0);
  for (let move = state.ask(policy); move; move = state.ask(policy)) state.play(move);
  expect(whole.highestTile[0]).toBeGreaterThanOrEqual(1024);
  expect([whole.score[0], whole.moves[0]]).toEqual([state.score, state.moves]);
});

test("instances that share a network take turns as one instance does", () => {
  const [alone, first] = [new Network(SMALL), new Network(SMALL)];
  const sharing = [first, new Network(first.shared), new Network(first.shared)];
  for (let i = 0; i < 6; i++) {
    const batch = { seed: 1, start: 10 * i, end: 10 * (i + 1), rate: 0.1 };
    expect(sharing[i % 3].train({ ...batch, thread: i % 3 })).toEqual(
      alone.train({ ...batch, thread: 0 }),
    );
  }
});

test("a network reserves only the memory that it needs", () => {
  const { memory } = new Network(SMALL).shared;
  expect(memory.buffer.byteLength).toBeLessThan(8e6);
  expect(() => memory.grow(1)).toThrow(RangeError);
});

test("any numbers come back from a file as they were", () => {
  const { header } = readWeights(readFileSync(FIXTURE));
  const zeros = fc.nat(700).map((length) => Array(length).fill(0));
  const lists = fc
    .array(fc.oneof(zeros, fc.constant(0), fc.float({ noNaN: true })), { maxLength: 20 })
    .map((parts) => parts.flat());
  const property = fc.property(lists, (list) => {
    const [numbers, read] = [Float32Array.from(list), new Float32Array(list.length)];
    readWeights(writeWeights(header, numbers)).fill(read);
    expect(read).toEqual(numbers);
  });
  // A block with as many runs as it can hold, and then an empty one.
  const crowded = Array.from({ length: 512 }, (_, i) =>
    Number(i === 255 || (i < 255 && i % 2 === 0)),
  );
  fc.assert(property, { examples: [[Array(400).fill(crowded).flat()]] });
});

describe("playout 2048 train", () => {
  const train = (path, flags) => `2048 train --network small --out ${path} ${flags}`;
  const meanOf = async (agent) => {
    const { agents } = JSON.parse(await output(`run 2048 --agent ${agent} --episodes 50 --json`));
    return agents[0].measures.score.mean;
  };

  test("ends with the same weights after a kill, and they play well", async () => {
    const [broken, whole, page] = ["a.weights", "b.weights", "curve.html"].map((name) =>
      join(scratch(), name),
    );
    const { child, ended } = start(train(broken, "--coherence --games 1000000"));
    await expect.poll(() => existsSync(broken), { interval: 5 }).toBe(true);
    child.kill("SIGKILL");
    await ended;
    const games = Math.max(1500, readWeights(readFileSync(broken)).header.games + 500);
    const [resumed, unbroken] = await Promise.all([
      output(train(broken, `--games ${games} --json --curve ${page}`)),
      output(train(whole, `--games ${games} --json --coherence`)),
    ]);
    expect(JSON.parse(resumed).curve).toEqual(JSON.parse(unbroken).curve);
    expect(readFileSync(broken).equals(readFileSync(whole))).toBe(true);
    expect(readFileSync(page, "utf8")).toMatch(/Learning curve.*<svg/s);
    expect(await meanOf(`ntuple:weights=${whole}`)).toBeGreaterThan(3 * (await meanOf("greedy")));
  });

  test("several threads all learn into the one file", async () => {
    const path = join(scratch(), "x.weights");
    const { curve } = JSON.parse(await output(train(path, "--games 1050 --workers 3 --json")));
    expect(curve.map(({ games }) => games)).toEqual([1000, 1050]);
    // Threads that each had weights of their own would save none, and play about as `greedy` does.
    expect(await meanOf(`ntuple:weights=${path}`)).toBeGreaterThan(1.5 * (await meanOf("greedy")));
  });

  test("threads that share a network play the rows of one", async () => {
    const rows = async (workers) => {
      const folder = join(scratch(), "run");
      const agent = `ntuple:weights=${FIXTURE},depth=2`;
      await output(`run 2048 --agent ${agent} --episodes 10 --workers ${workers} --out ${folder}`);
      return output(`export ${folder}`);
    };
    expect(await rows(2)).toBe(await rows(1));
  });

  test("format 1 plays as it did when it was written", async () => {
    expect(await meanOf(`ntuple:weights=${FIXTURE}`)).toMatchInlineSnapshot(`2378.7200000000003`);
  });

  test.each([
    ["cut short", (bytes) => bytes.subarray(0, 2000), /checksum does not match/],
    ["changed", (bytes) => bytes.with(3000, bytes[3000] ^ 1), /checksum does not match/],
    ["newer", (bytes) => Buffer.from(`${bytes}`.replace("format 1", "format 2")), /newer playout/],
    ["something else", () => Buffer.from("my notes\n"), /not a file from playout 2048 train/],
  ])("a file that is %s is refused and left alone", async (_, harm, message) => {
    const [path, bytes] = [join(scratch(), "x.weights"), Buffer.from(harm(readFileSync(FIXTURE)))];
    writeFileSync(path, bytes);
    await expectRefusal(train(path, "--games 10"), message);
    await expectRefusal(`run 2048 --agent ntuple:weights=${path}`, message);
    expect(readFileSync(path)).toEqual(bytes);
  });

  test("does not go on under other settings", async () => {
    const path = join(scratch(), "x.weights");
    writeFileSync(path, readFileSync(FIXTURE));
    await expectRefusal(train(path, "--games 10 --seed 2"), /another --seed/);
  });
});

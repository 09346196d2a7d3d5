import fc from "fast-check";
import { expect, test } from "vitest";
import { Environment, VectorEnvironment } from "../../dist/2048.js";
import * as plain from "./plain.js";

const exponents = (board) => Uint8Array.from(board.flat(), (tile) => tile && Math.log2(tile));
const cellsOf = (array, game) => array.slice(16 * game, 16 * game + 16);

test.each([
  [4, 4],
  [3, 5],
])("a game of %i×%i is that episode of a run", (rows, columns) => {
  const game = new Environment({ rows, columns });
  let step = game.reset({ seed: 9, episode: 123 });
  let total = 0;
  while (!step.terminated) {
    step = game.step(step.info.legal[0]);
    total += step.reward;
  }
  const { score, moves } = plain.play({ rows, columns }, { ties: "udrl" }, 9, 123);
  expect([total, step.info.score, step.info.moves]).toEqual([score, score, moves]);
});

test("a clone meets the same tiles, and leaves its original alone", () => {
  const [single, vector] = [new Environment(), new VectorEnvironment(3)];
  for (const [game, action] of [
    [single, (i) => i % 4],
    [vector, (i) => [i % 4, (i + 1) % 4, (i * i) % 4]],
  ]) {
    const play = (one) =>
      Array.from({ length: 300 }, (_, i) => structuredClone(one.step(action(i))));
    game.reset({ seed: 3 });
    game.step(action(1));
    expect(play(game.clone())).toEqual(play(game));
  }
});

test("a vector's games are single games, and one that ends keeps its board and score", () => {
  const property = fc.property(fc.integer({ min: 1, max: 20 }), fc.nat(), (count, seed) => {
    const vector = new VectorEnvironment(count);
    const singles = Array.from({ length: count }, () => new Environment());
    singles.forEach((single, episode) => single.reset({ seed, episode }));
    vector.reset({ seed });
    let ended = 0;
    for (let turn = 0; ended < count; turn++) {
      // Some of these are illegal.
      const actions = singles.map((_, i) => (turn + i * (turn >> 2)) % 4);
      const all = vector.step(actions);
      for (const [i, single] of singles.entries()) {
        const step = single.step(actions[i]);
        const now = step.terminated ? single.reset({ episode: step.info.episode + count }) : step;
        const mask = plain.MOVES.map((move) => Number(now.info.legal.includes(move)));
        expect(
          `${[all.rewards[i], all.terminated[i], all.scores[i], all.episodes[i]]} ${cellsOf(all.observations, i)} ${all.actionMasks.slice(4 * i, 4 * i + 4)}`,
        ).toBe(
          `${[step.reward, +step.terminated, now.info.score, now.info.episode]} ${exponents(now.observation)} ${mask}`,
        );
        if (!step.terminated) continue;
        ended++;
        expect(cellsOf(all.finalObservations, i)).toEqual(exponents(step.observation));
        expect(all.finalScores[i]).toBe(step.info.score);
      }
    }
  });
  fc.assert(property, { numRuns: 8 });
});

test("afterstates are the four slides of each game's board", () => {
  const vector = new VectorEnvironment(5);
  const { observations } = vector.reset({ seed: 2 });
  for (let turn = 0; turn < 150; turn++) {
    const after = vector.afterstates();
    const slides = [0, 1, 2, 3, 4].flatMap((game) => {
      const tiles = Array.from(cellsOf(observations, game), (cell) => cell && 2 ** cell);
      const board = [0, 4, 8, 12].map((at) => tiles.slice(at, at + 4));
      return plain.MOVES.map((move) => plain.slide(board, move));
    });
    expect(`${after.observations}`).toBe(`${slides.map(({ board }) => exponents(board))}`);
    expect([...after.rewards]).toEqual(slides.map(({ reward }) => reward));
    vector.step([0, 1, 2, 3, 4].map((game) => (turn + game) % 4));
  }
});

test("a wrong step is refused, and changes nothing", () => {
  const vector = new VectorEnvironment(2);
  expect(() => vector.step([0, 0])).toThrow(/reset\(\) first/);
  expect(() => new Environment().step("up")).toThrow(/reset\(\) first/);
  const arrays = vector.reset();
  const before = structuredClone(arrays);
  expect(() => vector.step([0])).toThrow(/2 actions, not 1/);
  expect(() => vector.step([0, 4])).toThrow(/action 1 must be/);
  expect(() => vector.step([0, 0.5])).toThrow(/action 1 must be/);
  expect(arrays).toEqual(before);
});

// The searches on Connect Four, on one thread: against C, and against their last release.
// It needs cc, clang with wasm-ld, and ../shared/search.

import { readFileSync } from "node:fs";
import { quickStream } from "../bindings/core/random.js";
import type * as Native from "../bindings/native.js";
import { playout } from "./support/command.js";
import { figure, medians, show, times } from "./support/measure.js";
import {
  built,
  bundleExample,
  compiledConnectFour,
  importFile,
  nativePeer,
  releasedAgent,
} from "./support/search.js";

type Rules = ConstructorParameters<typeof Native.Match>[0];

const ITERATIONS = 5000;
const LONG_SEARCH = 100_000;
const RANDOM_EPISODES = 10_000_000;

const { Match } = await importFile<typeof Native>("dist/native.js");
const compiled = compiledConnectFour();
const baseline = nativePeer("../shared/search/baseline.c");
const loop = nativePeer("bench/peers/connect4-loop.c");

function matchAfter(rules: Rules, columns: string): Native.Match {
  const match = new Match(rules);
  for (const column of columns) match.play(Number(column));
  return match;
}

// `mcts` stops once it has proven a result, and would seem faster than it is. It cannot prove any
// position of two discs, so there it does every iteration.
const openings = Array.from({ length: 49 }, (_, i) => i.toString(7).padStart(2, "0"));

async function iterationRate(
  rules: Rules,
  rounds: number,
  search: (match: Native.Match) => unknown,
): Promise<number> {
  const matches = Array.from({ length: rounds }, () =>
    openings.map((each) => matchAfter(rules, each)),
  ).flat();
  const began = performance.now();
  for (const match of matches) await search(match);
  return (1000 * matches.length * ITERATIONS) / (performance.now() - began);
}

const mcts = (match: Native.Match): unknown => match.choose(`mcts:iterations=${ITERATIONS}`);
const example = async (name: string): Promise<Rules> =>
  (await importFile<{ default: Rules }>(bundleExample(name))).default;
const [immutable, inPlace] = [await example("connect4"), await example("connect4-in-place")];
const released = await importFile<{ move(turn: object): number }>(
  releasedAgent("connect4", ITERATIONS),
);
const random = quickStream(1, 0, 0);

const rate = await medians(3, {
  "baseline.c": () => {
    const input = openings
      .map((each) => `${each} 0 -\n`)
      .join("")
      .repeat(4);
    return ITERATIONS / baseline([ITERATIONS], input).secondsPerPosition;
  },
  "rules in C": () => iterationRate(compiled.C, 4, mcts),
  "rules in AssemblyScript": () => iterationRate(compiled.AssemblyScript, 4, mcts),
  "JavaScript, in place": () => iterationRate(inPlace, 1, mcts),
  "JavaScript, with play": () => iterationRate(immutable, 1, mcts),
  "the release, with play": () =>
    iterationRate(immutable, 1, (match) =>
      released.move({ state: match.state, legal: match.legal(), seat: match.turn, random }),
    ),
});
show(
  "MCTS iterations a second",
  ["search", "rate", "against C", "against the release"],
  Object.entries(rate).map(([name, each]) => [
    name,
    figure(each),
    times(each / rate["baseline.c"]),
    times(each / rate["the release, with play"]),
  ]),
);

const solved = readFileSync("../shared/search/positions.tsv", "utf8");
const positions = solved
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));
const peer = baseline([LONG_SEARCH], solved);
const ms = Math.floor(1000 * peer.secondsPerPosition);
const share = (right: number): string => `${(100 * right).toFixed(1)}%`;
const accuracy = [[`baseline.c, ${figure(LONG_SEARCH)} iterations`, share(peer.shareRight)]];
for (const agent of [`mcts:ms=${ms}`, `minimax:ms=${ms}`]) {
  let right = 0;
  for (const [columns, best] of positions) {
    const { move } = await matchAfter(compiled.AssemblyScript, columns).choose(agent);
    right += Number(best.includes(String(move)));
  }
  accuracy.push([agent, share(right / positions.length)]);
}
show(
  `Right moves in ${positions.length} solved positions, in equal time`,
  ["search", "right"],
  accuracy,
);

const words = `run ${built("connect4-c.wasm")} --agent random --episodes ${RANDOM_EPISODES} --workers 1`;
// An agent alone plays one game an episode.
const games = await medians(3, {
  "a C loop": () => loop([RANDOM_EPISODES]).gamesPerSecond,
  "playout run": async () => RANDOM_EPISODES / (await playout(words)).seconds,
});
show(
  "Random games a second, start-up included",
  ["player", "rate", "against C"],
  Object.entries(games).map(([name, each]) => [
    name,
    figure(each),
    times(each / games["a C loop"]),
  ]),
);

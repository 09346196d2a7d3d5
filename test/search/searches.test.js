// The searches, held against plain versions and against games whose right play is known.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Match } from "../../dist/play.js";

const chosen = async (rules, agent, given) => (await new Match(rules, given).choose(agent)).move;

/** Random trees of two seats. A move into a chance node goes on to one of its children. */
function trees(withChance) {
  const { inner } = fc.letrec((tie) => ({
    tree: fc.oneof({ maxDepth: 4 }, fc.record({ score: fc.nat(9) }), tie("inner")),
    inner: fc.record({
      seat: fc.nat(1),
      isChance: withChance ? fc.boolean() : fc.constant(false),
      children: fc.array(tie("tree"), { minLength: 1, maxLength: 3 }),
    }),
  }));
  return inner.map((root) => ({ ...root, seat: 0 }));
}

const treeRules = (root) => ({
  seats: 2,
  range: [0, 9],
  start: () => root,
  turn: ({ seat = 0 }) => seat,
  moves: ({ children = [] }) => children,
  play: (_, child, random) =>
    child.isChance ? child.children[Math.floor(random() * child.children.length)] : child,
  scores: ({ score }) => [score, 9 - score],
});

const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const after = (node) => (node.isChance ? mean(node.children.map(value)) : value(node));
const value = ({ score, seat, children }) =>
  score ?? (seat ? Math.min : Math.max)(...children.map(after));

test.each([
  ["minimax:depth=10,samples=30", true],
  ["mcts:iterations=3000,exploration=3", false],
])("%s gives each move of a small tree its exact value", async (agent, withChance) => {
  const property = fc.asyncProperty(trees(withChance), fc.nat(), async (root, seed) => {
    const { move, values } = await new Match(treeRules(root), { seed }).choose(agent);
    expect(after(move)).toBeCloseTo(value(root), 9);
    for (const each of values) expect(each.value).toBeCloseTo(after(each.move), 9);
  });
  await fc.assert(property, { numRuns: 200 });
});

test("minimax's table and move ordering change no value of a search to a depth", async () => {
  // Sums meet again by many orders of moves, and at several depths.
  const noise = (n) => Math.abs(Math.imul(n + 1, 0x9e3779b1) >> 20) % 41;
  const rules = {
    seats: 2,
    range: [-100, 100],
    start: ({ random }) => ({ sum: Math.floor(1000 * random()), seat: 0 }),
    turn: ({ seat }) => seat,
    moves: ({ sum }) => (noise(sum) < 3 ? [] : [1, 2, 3, 5]),
    play: ({ sum, seat }, step) => ({ sum: sum + step, seat: step === 5 ? seat : 1 - seat }),
    scores: ({ sum }) => [noise(7 * sum), -noise(7 * sum)],
    heuristic: ({ sum, seat }) => noise(3 * sum + seat),
  };
  function plain(state, depth) {
    const moves = rules.moves(state);
    if (moves.length === 0) return rules.scores(state)[0];
    if (depth === 0) return rules.heuristic(state);
    return (state.seat ? Math.min : Math.max)(
      ...moves.map((move) => plain(rules.play(state, move), depth - 1)),
    );
  }
  for (let seed = 0; seed < 30; seed++) {
    const match = new Match(rules, { seed });
    if (match.over) continue;
    const expected = match
      .legal()
      .map((move) => ({ move, value: plain(rules.play(match.state, move), 6) }));
    expect((await match.choose("minimax:depth=7")).values).toEqual(expected);
  }
});

describe("mcts", () => {
  /** One move of a thousand wins at once. Any other leads to a toss that is mostly won. */
  const needle = (more) => ({
    seats: 2,
    start: () => ({}),
    turn: () => 0,
    moves: ({ won, first }) =>
      won !== undefined ? [] : first === undefined ? [...Array(1000).keys()] : [0],
    play: ({ first }, move, random) =>
      first !== undefined
        ? { won: random() < 0.9 }
        : move === 617
          ? { won: true }
          : { first: move },
    scores: ({ won }) => [+won, +!won],
    ...more,
  });

  test.each([
    ["a range", { range: [0, 1] }],
    ["no range", {}],
    ["hidden information", { range: [0, 1], view: (state) => state, sample: (view) => view }],
  ])("takes a win in one, in a game with %s", async (_, more) => {
    for (let seed = 0; seed < 3; seed++)
      expect(await chosen(needle(more), "mcts:iterations=9", { seed })).toBe(617);
  });

  test("with careful rollouts sees a trap that random ones rarely do", async () => {
    // After "risk", seat 1 has one winning move among ten. The other nine lose.
    const trap = {
      seats: 2,
      range: [0, 1],
      start: () => [],
      turn: (made) => made.length % 2,
      moves: (made) =>
        made.length === 0
          ? ["draw", "risk"]
          : made.length === 1 && made[0] === "risk"
            ? [...Array(10).keys()]
            : [],
      play: (made, move) => [...made, move],
      scores: ([first, reply]) => (first === "draw" ? [0.5, 0.5] : reply === 7 ? [0, 1] : [1, 0]),
    };
    for (let seed = 0; seed < 8; seed++)
      expect(await chosen(trap, "mcts:iterations=2,careful=true", { seed })).toBe("draw");
  });

  test.each(["mcts", "montecarlo"])(
    "and %s value an endless rollout by the heuristic",
    async (agent) => {
      const climb = {
        seats: 2,
        range: [0, 1],
        start: () => ({ heights: [10, 10], seat: 0 }),
        turn: ({ seat }) => seat,
        moves: ({ heights }) => (heights.includes(60) ? [] : ["up", "drop"]),
        play: ({ heights, seat }, move) => ({
          heights: heights.with(seat, move === "up" ? heights[seat] + 1 : 0),
          seat: 1 - seat,
        }),
        scores: ({ heights }) => heights.map((height) => +(height === 60)),
        heuristic: ({ heights }, { seat }) => heights[seat] - heights[1 - seat],
      };
      for (let seed = 0; seed < 8; seed++) expect(await chosen(climb, agent, { seed })).toBe("up");
    },
  );
});

describe("minimax beside a heuristic", () => {
  const fold = (more) => ({
    seats: 2,
    start: () => [],
    turn: (made) => made.length % 2,
    moves: (made) =>
      made.length === 0 ? ["fold", "call"] : made[0] === "call" && made.length < 6 ? ["check"] : [],
    play: (made, move) => [...made, move],
    scores: (made) => (made[0] === "fold" ? [-1, 1] : [-10, 10]),
    heuristic: () => -10,
    ...more,
  });

  test.each([[{ range: [-10, 10] }], [{}]])(
    "takes a small loss over a greater one, given %j",
    async (more) => {
      expect(await chosen(fold(more), "minimax")).toBe("fold");
    },
  );

  test.each([[{ range: [0, 1] }], [{}]])(
    "plays on in place of a lost game, given %j",
    async (more) => {
      const scores = (made) => (made[0] === "fold" ? [0, 1] : [1, 0]);
      expect(await chosen(fold({ ...more, scores }), "minimax")).toBe("call");
    },
  );

  test("in a game for points, takes the best score for no more than it is", async () => {
    const gamble = fold({
      range: [-10, 10],
      moves: (made) => (made.length === 0 ? ["fold", "call"] : []),
      play: (_, move, random) => [move === "fold" ? -1 : random() < 0.1 ? 10 : -5],
      scores: ([gain]) => [gain, -gain],
    });
    const { values } = await new Match(gamble).choose("minimax");
    expect(values.map((each) => each.value)).toEqual([-1, expect.closeTo(-3.5, 9)]);
  });

  test("counts a solo game's final score", async () => {
    const solo = {
      range: [100, Infinity],
      start: () => ({ gold: 0 }),
      moves: ({ out }) => (out ? [] : ["dig", "exit"]),
      play: ({ gold }, move) => (move === "dig" ? { gold: gold + 1 } : { gold, out: true }),
      scores: ({ gold }) => [gold + 100],
      heuristic: ({ gold }) => gold,
    };
    expect((await new Match(solo).choose("minimax:depth=2")).values).toEqual([
      { move: "dig", value: 101 },
      { move: "exit", value: 100 },
    ]);
  });

  test("wins at once, although it could win later", async () => {
    const dawdle = {
      range: [0, 1],
      start: () => ({}),
      moves: ({ done }) => (done ? [] : ["wait", "win"]),
      play: (_, move) => ({ done: move === "win" }),
      scores: () => [1],
    };
    for (let seed = 0; seed < 8; seed++)
      expect(await chosen(dawdle, "minimax:depth=9", { seed })).toBe("win");
  });
});

test.each(["mcts:ms=5", "minimax:ms=5"])("%s stops in a game that has no end", async (agent) => {
  const endless = {
    start: () => 1,
    moves: () => [1, 2, 3],
    play: (state, move) => Math.imul(state, 31) + move,
    scores: () => [0],
    heuristic: (state) => state % 100,
  };
  expect([1, 2, 3]).toContain(await chosen(endless, agent));
});

test("states that a game copies itself may be private, and are then never taken to be equal", async () => {
  class Path {
    #moves;
    constructor(moves = "") {
      this.#moves = moves;
    }
    add(move) {
      this.#moves += move;
    }
    get text() {
      return this.#moves;
    }
  }
  const rules = {
    range: [0, 1],
    start: () => new Path(),
    copy: (path) => new Path(path.text),
    apply: (path, move) => path.add(move),
    moves: (path) => (path.text.length < 5 ? ["a", "b", "c"] : []),
    scores: (path) => [+(path.text === "cabba")],
  };
  for (const agent of ["minimax:depth=5", "mcts:iterations=2000"]) {
    const { values } = await new Match(rules).choose(agent);
    expect(values.map((each) => each.value)).toEqual([0, 0, 1]);
  }
});

describe("where seats move at the same time", () => {
  /** A win with rock, paper or scissors pays 2, 1 or 3. In equilibrium, each is played in proportion to the stake of the other two's contest. */
  const PAYOFF = [
    [0, -1, 2],
    [1, 0, -3],
    [-2, 3, 0],
  ];
  const EQUILIBRIUM = [3 / 6, 2 / 6, 1 / 6];
  const biased = (more) => ({
    seats: 2,
    range: [-3, 3],
    start: () => ({}),
    turn: () => [0, 1],
    moves: ({ made }) => (made ? [] : [0, 1, 2]),
    play: (_, made) => ({ made }),
    scores: ({ made: [a, b] }) => [PAYOFF[a][b], PAYOFF[b][a]],
    ...more,
  });

  test.each([
    [0, {}],
    [1, { view: (state) => state, sample: (view) => view }],
  ])(
    "mcts in seat %i plays the equilibrium of a biased rock-paper-scissors",
    async (seat, more) => {
      const rules = biased(more);
      const shares = [0, 0, 0];
      const games = 1000;
      for (let seed = 0; seed < games; seed++)
        shares[(await new Match(rules, { seed }).choose("mcts:iterations=200", seat)).move] +=
          1 / games;
      // Three standard errors are 0.047.
      for (const move of [0, 1, 2])
        expect(Math.abs(shares[move] - EQUILIBRIUM[move])).toBeLessThan(0.05);
    },
  );

  test.each([
    ["minimax", [-1, -3, -2]],
    ["greedy", [-1, -3, -2]],
  ])("%s values a move by the worst answer to it", async (agent, expected) => {
    const { values } = await new Match(biased()).choose(agent, 1);
    expect(values.map((each) => each.value)).toEqual(expected);
  });

  test.each(["greedy", "minimax", "montecarlo", "mcts"])(
    "%s does not learn a move that is made already",
    async (agent) => {
      const choices = [];
      for (const first of [0, 1, 2]) {
        const match = new Match(biased());
        match.play(first, 0);
        choices.push(await match.choose(agent, 1));
      }
      expect(choices).toEqual(Array(3).fill(choices[0]));
    },
  );

  test.each(["minimax", "montecarlo", "mcts"])(
    "%s copes with turns of one seat among them",
    async (agent) => {
      // Seat 2 names a number alone. Then seats 0 and 2 must both repeat it, and only "b" pays.
      const rules = {
        seats: 3,
        range: [0, 1],
        start: () => [],
        turn: (made) => (made.length === 0 ? [2] : [2, 1, 0]),
        moves: (made, seat) =>
          made.length === 2 || seat === 1 ? [] : seat === 0 ? ["x", "y"] : ["a", "b"],
        play: (made, moves) => [...made, moves],
        scores: ([first, second]) => [
          0,
          0,
          +(first[2] === "b" && second[2] === "b" && second[1] === undefined),
        ],
      };
      expect(await chosen(rules, agent)).toBe("b");
    },
  );
});

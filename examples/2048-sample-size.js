// What 300 games can tell: the same small study on many seeds.
//   node 2048-sample-size.js [SEEDS]

import { run } from "playout";

const seeds = Number(process.argv[2] ?? 1000);
const agents = ["random", "greedy:alpha=0..1/0.25"];
const counts = {};
const count = (finding) => (counts[finding] = (counts[finding] ?? 0) + 1);

for (let seed = 1; seed <= seeds; seed++) {
  // So few games take less time than starting threads does.
  const result = await run({ game: "2048", agents, episodes: 300, seed }, { workers: 1 });
  const mean = ({ measures }) => measures.score.mean;
  count(`${result.agents.toSorted((a, b) => mean(b) - mean(a))[0].agent} has the highest mean`);
  for (const { leader, trailer, outcome } of result.comparisons) {
    if (outcome === "better") count(`${leader} beats ${trailer}`);
  }
}
console.table(Object.fromEntries(Object.entries(counts).toSorted()));

// What 300 games can tell: the same small study on a thousand seeds.
//   node 2048-sample-size.js

import { run } from "playout";

const agents = ["random", "greedy:alpha=0..1/0.25"];
const counts = {};
const count = (finding) => (counts[finding] = (counts[finding] ?? 0) + 1);

for (let seed = 1; seed <= 1000; seed++) {
  const result = await run({ game: "2048", agents, episodes: 300, seed });
  const mean = ({ measures }) => measures.score.mean;
  count(`${result.agents.toSorted((a, b) => mean(b) - mean(a))[0].agent} has the highest mean`);
  for (const { leader, trailer, outcome } of result.comparisons) {
    if (outcome === "better") count(`${leader} beats ${trailer}`);
  }
}
console.table(Object.fromEntries(Object.entries(counts).toSorted()));

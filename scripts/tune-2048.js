// Tunes the weights of expectimax's heuristic by the cross-entropy method, with playout itself:
// each candidate is a module, and each generation is one experiment on new episodes.
//   node scripts/tune-2048.js DEPTH GENERATIONS EPISODES [SPREAD]

import { run } from "playout";
import { buildSync } from "esbuild";

const [depth, generations, episodes, firstSpread = 0.7] = process.argv.slice(2).map(Number);
const CANDIDATES = 24;
const KEPT = 6;

const { text: source } = buildSync({
  entryPoints: ["bindings/games/2048/agents/heuristic.ts"],
  format: "esm",
  write: false,
}).outputFiles[0];
const { WEIGHTS } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const normal = () =>
  Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
const names = Object.keys(WEIGHTS);
const weightsAt = (point) =>
  Object.fromEntries(names.map((name, i) => [name, Number(Math.exp(point[i]).toPrecision(3))]));

// The search is over logarithms, since every weight is positive and their scales differ.
let centre = names.map((name) => Math.log(WEIGHTS[name]));
for (let generation = 0; generation < generations; generation++) {
  const spread = firstSpread * (1 - (0.6 * generation) / generations);
  const points = Array.from({ length: CANDIDATES }, () =>
    centre.map((value) => value + spread * normal()),
  );
  const files = Object.fromEntries(
    points.map((point, i) => [
      `${i}.js`,
      `${source}\nexport const line = lineHeuristic(${JSON.stringify(weightsAt(point))});`,
    ]),
  );
  const agents = Object.keys(files).map((file) => `expectimax:depth=${depth},heuristic=${file}`);
  const result = await run(
    { game: "2048", agents, episodes, seed: 1000 + generation },
    { files, workers: 1 },
  );
  const scores = result.agents.map(({ measures }) => measures.score.mean);
  const best = [...points.keys()].toSorted((a, b) => scores[b] - scores[a]).slice(0, KEPT);
  centre = centre.map((_, i) => mean(best.map((index) => points[index][i])));
  console.log(Math.round(mean(scores)), JSON.stringify(weightsAt(centre)));
}

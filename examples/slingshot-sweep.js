// Can a level be won with its first bird alone? Tries a dense grid of angles, pulls and taps.
//   node examples/slingshot-sweep.js levels/*.xml

import { readFileSync } from "node:fs";
import { analyse, Level, loadSimulator } from "playout/slingshot";

const range = (from, to, step) =>
  Array.from({ length: Math.round((to - from) / step) + 1 }, (_, i) => from + i * step);

function* shotsAt(state) {
  const hasAbility = state.birds[0] !== "BirdRed";
  for (const pull of range(1, 0.7, -0.1)) {
    for (const angle of range(-10, 85, hasAbility ? 1 : 0.1)) {
      yield { angle, pull };
      if (!hasAbility) continue;
      const seconds = analyse(state, { angle, pull }).hit?.seconds ?? 3;
      for (const tap of range(0.3, seconds + 0.3, 0.15)) yield { angle, pull, tap };
    }
  }
}

const simulator = await loadSimulator();
for (const file of process.argv.slice(2)) {
  const state = simulator.start(Level.parse(readFileSync(file)));
  let [tried, won] = [0, false];
  for (const shot of shotsAt(state)) {
    tried++;
    won = simulator.shoot(state, shot).status === "won";
    if (won) break;
  }
  console.log(`${file}: ${won ? "one bird wins at shot" : "one bird loses all of"} ${tried}`);
}

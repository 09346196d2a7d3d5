// A thousand games at once, each taking its first legal move.
//   node 2048-vector.js

import { VectorEnvironment } from "playout/2048";

const games = new VectorEnvironment(1000);
const actions = new Uint8Array(games.count);
const { actionMasks, terminated, finalScores } = games.reset({ seed: 7 });
let [finished, total] = [0, 0];
for (let step = 0; step < 2000; step++) {
  for (let i = 0; i < games.count; i++) actions[i] = actionMasks.indexOf(1, 4 * i) - 4 * i;
  games.step(actions);
  for (let i = 0; i < games.count; i++) {
    if (terminated[i]) [finished, total] = [finished + 1, total + finalScores[i]];
  }
}
console.log(`${finished} games ended, with a mean score of ${Math.round(total / finished)}.`);

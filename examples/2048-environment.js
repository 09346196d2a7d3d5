// One game, with a look ahead on copies of it.
//   node 2048-environment.js

import { Environment } from "playout/2048";

const game = new Environment();
let step = game.reset({ seed: 7 });
while (!step.terminated) {
  const rewards = step.info.legal.map((move) => game.clone().step(move).reward);
  step = game.step(step.info.legal[rewards.indexOf(Math.max(...rewards))]);
}
console.log(`Scored ${step.info.score} in ${step.info.moves} moves.`);

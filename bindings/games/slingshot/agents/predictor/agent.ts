// The predictor at play: it looks, plans a shot for each of its birds, and fires the first.

import type { Random } from "../../../../core/random.js";
import { Layout } from "../../analysis/layout.js";
import { Scene } from "../../analysis/scene.js";
import { isPig } from "../../rules/catalogue.js";
import type { Bird, Shot, State } from "../../types.js";
import { naiveAgent } from "../naive.js";
import { candidatesFor } from "./candidates.js";
import { featuresOf } from "./features.js";
import { chanceOf } from "./fit.js";
import { bestFirstShot, type Chances } from "./plan.js";

const BIRDS_PLANNED = 5;
/** A shot this near to one that harmed no pig keeps only `share` of its chances. */
const REPEAT = { degrees: 1.5, share: 0.4 };

const lifeOfPigs = ({ pieces }: State): number =>
  pieces.filter(isPig).reduce((sum, { life }) => sum + life, 0);

/** The seed only turns the fans of candidates a little. */
export function predictorAgent(random: Random, weights: Float64Array): (state: State) => Shot {
  const whenNothingIsInRange = naiveAgent(random);
  const wasted: { bird: Bird; shot: Shot }[] = [];
  let last: { state: State; shot: Shot } | undefined;

  function predict(state: State, bird: Bird, shift: number): { shots: Shot[]; chances: Chances } {
    const layout = new Layout(new Scene({ ...state, birds: [bird] }));
    const candidates = candidatesFor(layout, shift);
    const shots = candidates.map(({ shot }) => shot);
    const chances = featuresOf(layout, candidates).map((pigs, i) => {
      const { angle, pull } = shots[i];
      const repeats = wasted.some(
        (old) =>
          old.bird === bird &&
          old.shot.pull === pull &&
          Math.abs(old.shot.angle - angle) < REPEAT.degrees,
      );
      return pigs.map((features) => (repeats ? REPEAT.share : 1) * chanceOf(weights, features));
    });
    return { shots, chances };
  }

  return (state) => {
    if (last && lifeOfPigs(last.state) === lifeOfPigs(state)) {
      wasted.push({ bird: last.state.birds[0], shot: last.shot });
    }
    const [birds, shift] = [state.birds.slice(0, BIRDS_PLANNED), random()];
    const byBird = new Map([...new Set(birds)].map((bird) => [bird, predict(state, bird, shift)]));
    const best = bestFirstShot(birds.map((bird) => byBird.get(bird)!.chances));
    last = { state, shot: byBird.get(birds[0])!.shots[best] ?? whenNothingIsInRange(state) };
    return last.shot;
  };
}

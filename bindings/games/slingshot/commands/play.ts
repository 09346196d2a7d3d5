import { existsSync } from "node:fs";
import { loadPhysics } from "../kernel/physics.js";
import { InputError } from "../../../core/errors.js";
import { check } from "../../../core/settings.js";
import { animationPage } from "../view/animation.js";
import { keyOf, subjectOf } from "../formats/knowledge.js";
import { searcher, SEARCHERS } from "../agents/checkpoint.js";
import { describeState, narrate } from "../view/narrate.js";
import { starsOf } from "../rules/score.js";
import * as settings from "../rules/settings.js";
import { firstState, record } from "../rules/simulation.js";
import { writeWhole } from "../../../node/files.js";
import { note, print, printJson } from "../../../node/output.js";
import { readKnowledge } from "./learn.js";
import { loadLevels } from "./levels.js";

interface Flags {
  knowledge: string;
  agent?: string;
  sizes?: string;
  out?: string;
  json?: boolean;
}

export async function play(name: string, flags: Flags): Promise<void> {
  const sizes = check("sizes", settings.sizes, flags.sizes);
  if (flags.out !== undefined && !/\.html?$/i.test(flags.out)) {
    throw new InputError(`the animation is a web page, so --out must end in .html: ${flags.out}`);
  }
  const [loaded, another] = loadLevels([name]);
  if (another) throw new InputError(`${name} holds several levels: name one`);
  if ("error" in loaded) throw new InputError(`${loaded.name}: ${loaded.error}`);
  const agents = flags.agent === undefined ? SEARCHERS : [check("agent", searcher, flags.agent)];
  if (!existsSync(flags.knowledge)) {
    throw new InputError(`there is no ${flags.knowledge}: make it with playout slingshot learn`);
  }
  const knowledge = readKnowledge(flags.knowledge);
  const best = agents
    .flatMap((agent) => knowledge.get(keyOf(subjectOf(loaded.level, sizes, agent)))?.lesson ?? [])
    .filter(({ tried }) => tried > 0)
    .map((checkpoint) => checkpoint.best)
    .toSorted((a, b) => +b.won - +a.won || b.score - a.score)
    .at(0);
  if (!best) {
    const advice = `learn it with: playout slingshot learn${flags.agent ? ` --agent ${agents[0]}` : ""}`;
    throw new InputError(
      `${flags.knowledge} has no entry for this version of ${loaded.name} at ${sizes} sizes; ${advice}`,
    );
  }

  const physics = await loadPhysics();
  const recording = record(physics, firstState(physics, loaded.level, sizes), best.shots);
  const last = recording.states.at(-1)!;
  if (last.score !== best.score)
    throw new Error(`the stored score is ${best.score}, but its shots gave ${last.score}`);
  if (flags.out !== undefined) {
    const { parseHTML } = await import("linkedom");
    writeWhole(
      flags.out,
      animationPage(parseHTML("<html></html>").document, loaded.name, recording),
    );
    note(`Wrote ${flags.out}`);
  }

  const steps = narrate(recording.states, best.shots);
  if (flags.json) {
    const outcome = { won: last.status === "won", score: last.score, stars: starsOf(last) };
    return printJson({ level: loaded.name, ...outcome, shots: steps.map(({ data }) => data) });
  }
  print([...steps.map(({ text }) => text), `${loaded.name}: ${describeState(last)}`].join("\n"));
}

import { loadPhysics } from "../../bindings/games/slingshot/kernel/physics.ts";
import { Level, loadSimulator } from "../../bindings/games/slingshot/index.ts";
import { bundledLevels } from "../../bindings/games/slingshot/rules/levels.ts";
import { shoot } from "../../bindings/games/slingshot/rules/simulation.ts";

export const physics = await loadPhysics();
export const simulator = await loadSimulator();

export const bundled = (number) => simulator.start(bundledLevels()[number - 1].level);

export const block = (type, material, x, y, rotation = 0) =>
  `<Block type="${type}" material="${material}" x="${x}" y="${y}" rotation="${rotation}" />`;
export const pig = (x, y = -3.275, type = "BasicSmall") =>
  `<Pig type="${type}" x="${x}" y="${y}" />`;
export const tnt = (x, y = -3.17) => `<TNT x="${x}" y="${y}" />`;
export const platform = (x, y, width, height, rotation = 0) =>
  `<Platform x="${x}" y="${y}" scaleX="${width / 0.64}" scaleY="${height / 0.64}" rotation="${rotation}" />`;

/** `birds` are colours with spaces between them. */
export const xml = (birds, ...objects) => `<Level width="2">
<Birds>${birds.replace(/\w+/g, '<Bird type="Bird$&" />')}</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
${objects.join("\n")}
</GameObjects>
</Level>
`;

export const stateOf = (...parts) => simulator.start(Level.parse(xml(...parts)));

/** A shot with every frame of it. Frame i is i × 0.02 s after the release. */
export function watch(state, shot) {
  const frames = [];
  return { after: shoot(physics, state, shot, (frame) => frames.push(frame)), frames };
}

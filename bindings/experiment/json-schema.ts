// The schema of an experiment file for editors, from the same checks that `setUp` applies.

import * as z from "zod/mini";
import { MAX_AGENTS, MODULE_SPEC } from "./agents.js";
import type { AgentKind, Game } from "../game/game.js";
import { episodesSchema, seedSchema } from "./setup.js";

const SWEEP = z.string().check(z.regex(/\||\.\./), z.describe("A sweep: a|b|c or from..to/step"));
const MODULE = z.string().check(z.regex(MODULE_SPEC), z.describe("The path of your own agent"));

function agentForms([name, { description, parameters }]: [string, AgentKind]): z.ZodMiniType[] {
  const sweepable = Object.entries(parameters).map(([key, schema]) => [
    key,
    z.optional(z.union([schema, z.array(schema).check(z.minLength(1)), SWEEP])),
  ]);
  return [
    z.literal(name),
    z.string().check(z.regex(new RegExp(`^${name}:`))),
    z.strictObject({ name: z.literal(name), ...Object.fromEntries(sweepable) }),
  ].map((form) => form.check(z.describe(description)));
}

function experimentForm(game: Game): z.ZodMiniType {
  const agent = z.union([...Object.entries(game.agents).flatMap(agentForms), MODULE]);
  return z.strictObject({
    $schema: z.optional(z.string()),
    game: z.literal(game.name),
    options: z.optional(z.strictObject(game.options)),
    agents: z.optional(z.array(agent).check(z.minLength(1), z.maxLength(MAX_AGENTS))),
    episodes: z.optional(episodesSchema.check(z.describe("Episodes for each agent"))),
    seed: z.optional(seedSchema.check(z.describe("The same seed gives the same rows"))),
  });
}

export function experimentSchema(games: Game[]): object {
  const forms = z.union(games.map(experimentForm));
  return {
    title: "A playout experiment",
    ...z.toJSONSchema(forms, { io: "input", target: "draft-7" }),
  };
}

// The schema of an experiment file for editors, from the same checks that `setUp` applies.

import * as z from "zod/mini";
import { MODULE_SPEC } from "./agent-specs.js";
import { MAX_AGENTS } from "./sweeps.js";
import type { AgentKind, Game } from "../core/game.js";
import { maxMovesSchema, openingsSchema } from "./conditions.js";
import { episodesSchema, seedSchema } from "./setup.js";

const SWEEP = z.string().check(z.regex(/\||\.\./), z.describe("A sweep: a|b|c or from..to/step"));
const MODULE = z.string().check(z.regex(MODULE_SPEC), z.describe("The path of your own agent"));
const PROGRAM = z.string().check(z.regex(/^exec:/), z.describe("The command of your own agent"));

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

const STOPPING = {
  until: z.optional(z.literal("known").check(z.describe("Play until the best agent is known"))),
  minEpisodes: z.optional(
    episodesSchema.check(z.describe("With until, the episodes before the first check")),
  ),
  within: z.optional(
    z
      .union([z.number(), z.string()])
      .check(z.describe("A gap too small to matter, such as 25 or 0.5%")),
  ),
  onError: z.optional(
    z.enum(["stop", "lose"]).check(z.describe("What a fault of your agent does")),
  ),
};

/** What a user's game takes is known only to its code. */
function userGameForm(): z.ZodMiniType {
  const agents = z.optional(z.array(z.union([z.string(), z.looseObject({ name: z.string() })])));
  return z.strictObject({
    $schema: z.optional(z.string()),
    game: z
      .string()
      .check(
        z.regex(/\.([cm]?[jt]s|wasm)$|^exec:/),
        z.describe("The path of your own game, or a referee's command"),
      ),
    options: z.optional(z.looseObject({})),
    agents,
    opponents: agents,
    episodes: z.optional(episodesSchema),
    seed: z.optional(seedSchema),
    openings: z.optional(openingsSchema.check(z.describe("Random moves that begin each episode"))),
    maxMoves: z.optional(maxMovesSchema.check(z.describe("A game this long is a draw"))),
    moveTime: z.optional(z.string().check(z.describe("The time for a move, such as 50ms"))),
    ...STOPPING,
  });
}

function experimentForm(game: Game): z.ZodMiniType {
  const agent = z.union([...Object.entries(game.agents).flatMap(agentForms), MODULE, PROGRAM]);
  return z.strictObject({
    $schema: z.optional(z.string()),
    game: z.literal(game.name),
    options: z.optional(z.strictObject(game.options)),
    agents: z.optional(z.array(agent).check(z.minLength(1), z.maxLength(MAX_AGENTS))),
    episodes: z.optional(episodesSchema.check(z.describe("Episodes for each agent"))),
    seed: z.optional(seedSchema.check(z.describe("The same seed gives the same rows"))),
    ...STOPPING,
  });
}

export function experimentSchema(games: Game[]): object {
  const forms = z.union([...games.map(experimentForm), userGameForm()]);
  return {
    title: "A playout experiment",
    ...z.toJSONSchema(forms, { io: "input", target: "draft-7" }),
  };
}

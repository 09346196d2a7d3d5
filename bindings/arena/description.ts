// What a user's game says about itself, as plain data. A run keeps it, so that reading the run
// starts none of the user's code.

import * as z from "zod/mini";
import { MODULE_AGENT } from "../agents/kinds.js";
import { declarationsSchema, readDeclarations } from "../core/declarations.js";
import { InputError, quote, within } from "../core/errors.js";
import { wholeNumber } from "../core/settings.js";
import { completeValues, isRecord, type Settings } from "../core/values.js";
import { MAX_SEATS } from "../rules/rules.js";
import type { Definition } from "../rules/script.js";
import { rangeOf, seatsOf } from "../rules/shape.js";
import { checkShape } from "./shape.js";

const AGENT_NAME = /^[a-z_][\w-]*$/i;
/** Null is no bound, as JSON has no infinity. */
const bound = z.nullable(z.number());

/** What random games showed. */
const surveySchema = z.object({
  scoring: z.enum(["places", "constant", "free"]),
  /** The sum of the scores, if it is constant. */
  total: z.optional(z.number()),
  /** The scores of the last place and of the first, if places decide. */
  ends: z.optional(z.tuple([z.number(), z.number()])),
  /** The places pay unevenly, such as 10, 1 and 0, so that counting wins would misjudge the agents. */
  paysUnevenly: z.optional(z.boolean()),
  usesChance: z.boolean(),
  meanLength: z.number(),
  lengthVaries: z.boolean(),
});

export type Survey = z.infer<typeof surveySchema>;

export const descriptionSchema = z.object({
  form: z.enum(["rules", "episode", "referee"]),
  name: z.optional(z.string()),
  /** With the run's options. */
  seats: wholeNumber(1, MAX_SEATS),
  options: declarationsSchema,
  /** The parameters of each of its own agents. */
  agents: z.record(z.string().check(z.regex(AGENT_NAME)), declarationsSchema),
  range: z.tuple([bound, bound]),
  lowerIsBetter: z.array(z.string()),
  /** False if it has `view` and no `sample`, so that a search would have to cheat. */
  canSearch: z.prefault(z.boolean(), true),
  /** Found by playing an episode. The first decides the verdict. */
  columns: z.record(z.string(), z.enum(["float64", "boolean", "text"])),
  /** The keys of `measures` that have texts. */
  groups: z.optional(z.array(z.string())),
  /** For a game with seats. */
  survey: z.optional(surveySchema),
});

export type Description = z.infer<typeof descriptionSchema>;

export function scoreRange({ range: [low, high] }: Pick<Description, "range">): [number, number] {
  return [low ?? -Infinity, high ?? Infinity];
}

function refuse(problem: string): never {
  throw new InputError(problem);
}

function readAgents(agents: unknown = {}): Description["agents"] {
  if (!isRecord(agents)) refuse(`agents must be an object of agents by name, not ${quote(agents)}`);
  const entries = Object.entries(agents).map(([name, agent]) => {
    if (!AGENT_NAME.test(name) || [MODULE_AGENT, "exec"].includes(name) || name in {}) {
      refuse(`${quote(name)} cannot be the name of an agent`);
    }
    if (!isRecord(agent)) refuse(`the agent ${name} must be an object, such as { move() { … } }`);
    return [name, within(`agent ${name}`, () => readDeclarations("parameter", agent.parameters))];
  });
  return Object.fromEntries(entries);
}

/** `values` are those of its options, by default their defaults. */
export function describe(definition: unknown, values?: Settings): Description {
  if (!isRecord(definition)) {
    refuse("it must export a game as its default (an agent is named with --agent)");
  }
  const form = checkShape(definition);
  const { name, lowerIsBetter = [], view, sample } = definition;
  if (!Array.isArray(lowerIsBetter)) refuse("lowerIsBetter must be a list of the result's keys");
  const options = readDeclarations("option", definition.options);
  values ??= completeValues("option", options, []);
  const configured = (definition as Partial<Definition>).withOptions?.(values) ?? definition;
  const [low, high] = rangeOf(configured).map((end) => (Number.isFinite(end) ? end : null));
  return {
    form,
    ...(name !== undefined && { name: String(name) }),
    seats: seatsOf(configured, values),
    options,
    agents: readAgents(definition.agents),
    range: [low, high],
    lowerIsBetter: lowerIsBetter.map(String),
    canSearch: !view || Boolean(sample),
    columns: {},
  };
}

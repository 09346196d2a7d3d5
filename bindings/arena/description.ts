// What a user's game says about itself, as plain data. A run keeps it, so that reading the run
// starts none of the user's code.

import * as z from "zod/mini";
import type { Exports } from "../agents/import.js";
import { MODULE_AGENT } from "../agents/modules.js";
import { declarationsSchema, readDeclarations } from "../core/declarations.js";
import { InputError, nearestName, quote, within } from "../core/errors.js";
import { check, isRecord, wholeNumber } from "../core/settings.js";

export const MAX_SEATS = 8;

const AGENT_NAME = /^[a-z_][\w-]*$/i;
/** Null is no bound, as JSON has no infinity. */
const bound = z.nullable(z.number());

export const descriptionSchema = z.object({
  form: z.enum(["rules", "episode"]),
  name: z.optional(z.string()),
  seats: wholeNumber(1, MAX_SEATS),
  options: declarationsSchema,
  /** The parameters of each of its own agents. */
  agents: z.record(z.string().check(z.regex(AGENT_NAME)), declarationsSchema),
  range: z.tuple([bound, bound]),
  lowerIsBetter: z.array(z.string()),
  /** It has `view` and no `sample`, so a search would have to cheat. */
  barsSearch: z.boolean(),
  /** Found by playing an episode. The first decides the verdict. */
  columns: z.record(z.string(), z.enum(["float64", "boolean", "text"])),
});

export type Description = z.infer<typeof descriptionSchema>;

export function rangeOf({ range: [low, high] }: Pick<Description, "range">): [number, number] {
  return [low ?? -Infinity, high ?? Infinity];
}

const FUNCTIONS = {
  rules: {
    needed: ["start", "moves", "play", "scores"],
    optional: ["turn", "measures", "show", "view", "sample", "heuristic"],
  },
  episode: { needed: ["episode"], optional: [] },
};
const FIELDS = [
  ...Object.values(FUNCTIONS).flatMap(({ needed, optional }) => [...needed, ...optional]),
  "name",
  "seats",
  "options",
  "agents",
  "range",
  "lowerIsBetter",
];

function refuse(problem: string): never {
  throw new InputError(problem);
}

/** A game may have helpers of its own, but a field that is nearly ours would be ignored in silence. */
function refuseMisspelt(definition: Exports): void {
  for (const field of Object.keys(definition)) {
    const meant = nearestName(field, FIELDS);
    const isNear =
      meant && Math.abs(meant.length - field.length) <= 1 && meant[0] === field[0].toLowerCase();
    const differing = [...field].filter((letter) => !meant?.includes(letter)).length;
    if (isNear && differing <= 1 && !(meant in definition))
      refuse(`it has ${field}: did you mean ${meant}?`);
  }
}

function readRange(range: unknown): Description["range"] {
  if (range === undefined) return [null, null];
  const [low, high, ...rest] = Array.isArray(range) ? range : [];
  if (typeof low !== "number" || typeof high !== "number" || !(low < high) || rest.length > 0) {
    refuse(`range must be the least and the greatest score, such as [0, 1], not ${quote(range)}`);
  }
  return [low > -Infinity ? low : null, high < Infinity ? high : null];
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

export function describe(definition: unknown): Description {
  if (!isRecord(definition)) {
    refuse("it must export a game as its default (an agent is named with --agent)");
  }
  refuseMisspelt(definition);
  const form = "episode" in definition ? "episode" : "rules";
  const { needed, optional } = FUNCTIONS[form];
  for (const name of [...needed, ...optional.filter((each) => definition[each] !== undefined)]) {
    if (typeof definition[name] === "function") continue;
    refuse(`${name} must be a function: a game has start, moves, play and scores, or else episode`);
  }
  const { name, seats: written = 1, lowerIsBetter = [], turn, view, sample } = definition;
  const seats = check("seats", wholeNumber(1, MAX_SEATS), written);
  if (form === "episode" && seats > 1) refuse("a game in episode form has one seat");
  if (seats > 1 && !turn) refuse("with several seats it needs turn(state), the seat to move");
  if (sample && !view) refuse("it has sample but no view");
  if (!Array.isArray(lowerIsBetter)) refuse("lowerIsBetter must be a list of the result's keys");
  return {
    form,
    ...(name !== undefined && { name: String(name) }),
    seats,
    options: readDeclarations("option", definition.options),
    agents: readAgents(definition.agents),
    range: readRange(definition.range),
    lowerIsBetter: lowerIsBetter.map(String),
    barsSearch: Boolean(view && !sample),
    columns: {},
  };
}

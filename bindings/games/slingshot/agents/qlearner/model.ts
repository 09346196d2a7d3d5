// The model file: the Q-function's weights by feature, and how they were trained.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import * as z from "zod/mini";
import { InputError } from "../../../../game/errors.js";
import { rounded } from "../../rules/aim.js";
import { RULES } from "../../rules/catalogue.js";
import { FEATURES } from "./features.js";
import { HIDDEN } from "./network.js";
import shipped from "./shipped.json" with { type: "json" };

/** Goes up whenever a feature changes its meaning, or the network its shape. */
const FORMAT = 1;
const ROWS = [...FEATURES, "bias", "output", "outputBias"];

const count = z.int().check(z.gte(0));
const fileSchema = z.object({
  format: z.literal(FORMAT),
  rules: z.int(),
  seed: count,
  /** After so many levels and shots: of the levels since the last entry, those won at first sight. */
  curve: z.array(
    z
      .object({ levels: count, shots: count, won: count, of: count })
      .check(z.refine(({ levels, won, of }) => won <= of && of > 0 && of <= levels)),
  ),
  weights: z.record(z.string(), z.string()),
});

export interface Model extends Pick<z.infer<typeof fileSchema>, "seed" | "curve"> {
  weights: Float64Array;
}

function modelOf(content: unknown): Model {
  const { data, error } = fileSchema.safeParse(content);
  if (!data) {
    const field = error.issues[0].path.join(".") || "a field";
    throw new InputError(`it is no model of format ${FORMAT} (${field} is missing or wrong)`);
  }
  if (data.rules !== RULES) {
    throw new InputError(`it was trained under rules ${data.rules}, not ${RULES}: train it again`);
  }
  const weights = ROWS.flatMap((name) => {
    const row = (data.weights[name]?.match(/\S+/g) ?? []).map(Number);
    if (row.length === (name === "outputBias" ? 1 : HIDDEN) && row.every(Number.isFinite))
      return row;
    throw new InputError(`it is damaged (the weights of ${name} are missing or wrong)`);
  });
  return { seed: data.seed, curve: data.curve, weights: Float64Array.from(weights) };
}

export function parseModel(bytes: Uint8Array): Model {
  try {
    return modelOf(JSON.parse(legacyHookDecode(bytes)));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new InputError("it is damaged or is no model (its JSON is broken or cut short)");
  }
}

let own: Model | undefined;

export function shippedModel(): Model {
  return (own ??= modelOf(shipped));
}

export function formatModel({ seed, curve, weights }: Model): string {
  const rows = ROWS.map((name, i) => {
    const row = [...weights.subarray(i * HIDDEN, (i + 1) * HIDDEN)];
    return [name, row.map((weight) => rounded(weight, 3)).join(" ")];
  });
  const file = { format: FORMAT, rules: RULES, seed, curve, weights: Object.fromEntries(rows) };
  return `${JSON.stringify(file, null, 2)}\n`;
}

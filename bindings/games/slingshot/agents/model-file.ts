// A learned agent's model file: the network's weights by feature, and how they were trained.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import * as z from "zod/mini";
import { InputError } from "../../../core/errors.js";
import { rounded } from "../rules/aim.js";
import { RULES } from "../rules/catalogue.js";
import { HIDDEN } from "./network.js";

export type LearnedAgent = "qlearner" | "predictor";

const count = z.int().check(z.gte(0));
/** After so many levels and shots of training, it won `won` of `of` levels at first sight. */
const point = z.object({ levels: count, shots: count, won: count, of: count });

export interface Model {
  seed: number;
  curve: z.infer<typeof point>[];
  weights: Float64Array;
}

export class ModelFile {
  readonly #rows: string[];
  #shipped: Model | undefined;

  /** `version` goes up whenever a feature changes its meaning, or the network its shape. */
  constructor(
    private readonly agent: LearnedAgent,
    private readonly version: number,
    features: readonly string[],
    private readonly shippedContent: unknown,
  ) {
    this.#rows = [...features, "bias", "output", "outputBias"];
  }

  get shipped(): Model {
    return (this.#shipped ??= this.#modelOf(this.shippedContent));
  }

  parse(bytes: Uint8Array): Model {
    try {
      return this.#modelOf(JSON.parse(legacyHookDecode(bytes)));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      throw new InputError("it is damaged or is not a model (its JSON is broken or cut short)");
    }
  }

  format({ seed, curve, weights }: Model): string {
    const rows = this.#rows.map((name, i) => {
      const row = [...weights.subarray(i * HIDDEN, (i + 1) * HIDDEN)];
      return [name, row.map((weight) => rounded(weight, 3)).join(" ")];
    });
    // The Q-learner's format has no name in it.
    const agent = this.agent === "qlearner" ? undefined : this.agent;
    const file = { format: this.version, agent, rules: RULES, seed, curve };
    return `${JSON.stringify({ ...file, weights: Object.fromEntries(rows) }, null, 2)}\n`;
  }

  #modelOf(content: unknown): Model {
    const { data, error } = z
      .object({
        format: z.literal(this.version),
        agent: z.optional(z.string()),
        rules: z.int(),
        seed: count,
        curve: z.array(
          point.check(z.refine(({ levels, won, of }) => won <= of && of > 0 && levels > 0)),
        ),
        weights: z.record(z.string(), z.string()),
      })
      .safeParse(content);
    if (!data) {
      const field = error.issues[0].path.join(".") || "a field";
      throw new InputError(
        `it is not a model of format ${this.version} (${field} is missing or wrong)`,
      );
    }
    const { agent = "qlearner", rules, seed, curve } = data;
    if (agent !== this.agent) {
      throw new InputError(`it is a model for the ${agent}, not the ${this.agent}`);
    }
    if (rules !== RULES) {
      throw new InputError(`it was trained under rules ${rules}, not ${RULES}: train it again`);
    }
    const weights = this.#rows.flatMap((name) => {
      const row = (data.weights[name]?.match(/\S+/g) ?? []).map(Number);
      if (row.length === (name === "outputBias" ? 1 : HIDDEN) && row.every(Number.isFinite))
        return row;
      throw new InputError(`it is damaged (the weights of ${name} are missing or wrong)`);
    });
    return { seed, curve, weights: Float64Array.from(weights) };
  }
}

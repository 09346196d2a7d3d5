// The parameters and options that users' code declares, from what it exports to their schemas.

import * as z from "zod/mini";
import { findName, InputError, quote, within } from "./errors.js";
import { isRecord, type Settings, wantedBy } from "./values.js";
import { check, type Schemas, setting, yesOrNo } from "./settings.js";
import type { Declaration, Value } from "./types.js";

export type Declarations = Record<string, Declaration>;

const FIELDS = ["default", "min", "max", "integer", "log", "choices", "description"];
/** Such a name can be typed in `name=value,name=value`, and is no property of every object. */
const isName = (name: string): boolean => /^[\p{L}_][\p{L}\d_.-]*$/u.test(name) && !(name in {});

const finite = z.number({ error: "a finite number" });
export const valueSchema: z.ZodMiniType<Value> = z.union([finite, z.boolean(), z.string()], {
  error: "a number, true, false or text",
});

/** Marked pure, or the elements would carry zod's objects and records without using them. */
const declarationSchema = /* @__PURE__ */ (() =>
  z.strictObject({
    default: valueSchema,
    min: z.optional(finite),
    max: z.optional(finite),
    integer: z.optional(yesOrNo),
    log: z.optional(yesOrNo),
    choices: z.optional(z.readonly(z.array(valueSchema, { error: "a list" }))),
    description: z.optional(z.string({ error: "text" })),
  }))();
export const declarationsSchema = /* @__PURE__ */ (() => z.record(z.string(), declarationSchema))();

function schemaOf(declaration: Declaration): z.ZodMiniType<Value> {
  const { choices, default: fallback, min, max, integer, log } = declaration;
  const error = wantedBy(declaration);
  if (choices) return z.literal(choices, { error });
  if (typeof fallback === "boolean") return yesOrNo;
  if (typeof fallback === "string") return z.string({ error });
  return (integer ? z.int({ error }) : z.number({ error })).check(
    ...(min === undefined ? [] : [z.gte(min, { error })]),
    ...(max === undefined ? [] : [z.lte(max, { error })]),
    ...(log ? [z.meta({ log })] : []),
  );
}

export function schemasOf(declarations: Declarations = {}): Schemas<Settings> {
  return Object.fromEntries(
    Object.entries(declarations).map(([name, declaration]) => [
      name,
      setting(schemaOf(declaration), declaration.default, declaration.description ?? ""),
    ]),
  );
}

function readDeclaration(written: unknown): Declaration {
  const fields = isRecord(written) ? written : { default: written };
  for (const name of Object.keys(fields).filter((field) => !FIELDS.includes(field))) {
    throw new InputError(`${quote(name)} is written "${findName("field", name, FIELDS)}"`);
  }
  const { data, error } = declarationSchema.safeParse(fields);
  if (error) {
    const [{ path, message }] = error.issues;
    const field = String(path[0]);
    throw new InputError(`${field} must be ${message}, not ${quote(fields[field])}`);
  }
  if (data.log && !(data.min! > 0)) throw new InputError("a log scale needs a min above 0");
  if (data.choices?.length === 0) throw new InputError("choices must not be empty");
  const untypable = data.choices?.find((choice) => /[,|]/.test(String(choice)));
  if (untypable !== undefined) {
    throw new InputError(
      `the choice ${quote(untypable)} could not be typed: leave out "," and "|"`,
    );
  }
  check("its default", schemaOf(data), data.default);
  return data;
}

/** Whether an exported value is meant as a declaration, and is not just data of the module's. */
export function isDeclaration(written: unknown): boolean {
  if (isRecord(written)) return FIELDS.some((field) => field in written);
  return ["number", "boolean", "string"].includes(typeof written);
}

export function readDeclarations(kind: string, written: unknown = {}): Declarations {
  if (!isRecord(written)) throw new InputError(`${kind}s must be an object, not ${quote(written)}`);
  return Object.fromEntries(
    Object.entries(written).map(([name, value]) => {
      if (!isName(name)) throw new InputError(`${quote(name)} cannot be the name of a ${kind}`);
      return [name, within(`${kind} ${name}`, () => readDeclaration(value))];
    }),
  );
}

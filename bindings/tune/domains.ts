// Which of an agent's parameters are tuned, and over which values.

import * as z from "zod/mini";
import { InputError, quote, within } from "../core/errors.js";
import { byName, parseValue, type Settings } from "../core/values.js";
import { check, type Schemas } from "../core/settings.js";
import type { Value } from "../core/types.js";
import type { Domain, Domains, NumberDomain } from "./space.js";

/** A choice among three or more counts once for each of its values. */
const MAX_PARAMETERS = 100;
const FORMS = "min..max, min..max/1 for whole numbers, min..max/log, or a|b|c";

/** A number's bounds may be infinite. Text and files have no domain. */
function domainOf(schema: z.ZodMiniType): Domain | undefined {
  const { type, enum: choices, minimum, maximum, log } = z.toJSONSchema(schema);
  if (choices) return { choices: choices as Value[] };
  if (type === "boolean") return { choices: [false, true] };
  if (type !== "number" && type !== "integer") return undefined;
  // zod gives every whole number the bounds of the safe integers.
  const bound = (value: number | undefined, none: number): number =>
    value === undefined || Math.abs(value) === Number.MAX_SAFE_INTEGER ? none : value;
  return {
    min: bound(minimum, -Infinity),
    max: bound(maximum, Infinity),
    integer: type === "integer",
    log: Boolean(log),
    accepts: (value) => schema.safeParse(value).success,
  };
}

const isSearchable = (domain?: Domain): domain is Domain =>
  domain !== undefined &&
  ("choices" in domain
    ? domain.choices.length > 1
    : domain.min < domain.max && Number.isFinite(domain.max - domain.min));

function parseRange(text: string): NumberDomain {
  const [, from = "", to = "", suffixes = ""] = /^(.+?)\.\.([^/]+)(.*)$/.exec(text) ?? [];
  const [min, max] = [from, to].map(parseValue);
  const marks = suffixes
    .split("/")
    .slice(1)
    .map((mark) => mark.trim().toLowerCase());
  const known = marks.every((mark) => mark === "1" || mark === "log");
  if (typeof min !== "number" || typeof max !== "number" || !known) {
    throw new InputError(`its values are written ${FORMS}, not ${quote(text)}`);
  }
  return { min, max, integer: marks.includes("1"), log: marks.includes("log") };
}

/** The values that a user wrote for a parameter. A program's parameters have no schema. */
function parseDomain(text: string, schema?: z.ZodMiniType): Domain {
  const checked = (value: Value): Value =>
    schema ? (check("each value", schema, value) as Value) : parseValue(String(value));
  if (text.includes("|")) {
    const choices = text.split("|").filter((word) => word.trim());
    return { choices: [...new Set(choices.map((word) => checked(word.trim())))] };
  }
  const range = parseRange(text);
  const { min, max } = range;
  for (const end of [min, max]) checked(end);
  const own = schema && domainOf(schema);
  if (schema && (!own || "choices" in own)) throw new InputError("list its values as a|b|c");
  const { integer, log, accepts } = (own ?? {}) as Partial<NumberDomain>;
  if (range.log && min <= 0) throw new InputError("a log scale needs a min above 0");
  if (range.integer && ![min, max].every(Number.isSafeInteger)) {
    throw new InputError(`whole numbers need whole bounds, not ${quote(text)}`);
  }
  return { min, max, integer: range.integer || integer, log: range.log || log, accepts };
}

/** Reads `name` and `name=values`, each list separated by commas. */
export function namedDomains(named: readonly string[], schemas?: Schemas<Settings>): Domains {
  const entries = named
    .flatMap((list) => list.split(","))
    .filter((entry) => entry.trim())
    .map((entry): [string, string] => {
      const [name, ...values] = entry.split("=");
      return [name.trim(), values.join("=").trim()];
    });
  const names = schemas ? Object.keys(schemas) : entries.map(([name]) => name);
  return Object.fromEntries(
    Object.entries(byName("parameter", entries, names)).map(([name, text]) =>
      within(`parameter ${name}`, () => {
        const schema = schemas?.[name];
        const domain = text ? parseDomain(text, schema) : schema && domainOf(schema);
        if (isSearchable(domain)) return [name, domain];
        throw new InputError(
          text
            ? `${quote(text)} needs two different values, the lower first`
            : `it has no bounds, so give its values, as in ${name}=0..10 (${FORMS})`,
        );
      }),
    ),
  );
}

/** Those of `schemas` that have bounds or choices. */
export function boundedDomains(schemas: Schemas<Settings>): Domains {
  const domains = Object.entries(schemas).map(
    ([name, schema]) => [name, domainOf(schema)] as const,
  );
  return Object.fromEntries(domains.filter(([, domain]) => isSearchable(domain))) as Domains;
}

export function limitDomains(domains: Domains): void {
  const sizes = Object.values(domains).map((domain) =>
    "choices" in domain && domain.choices.length > 2 ? domain.choices.length : 1,
  );
  if (sizes.reduce((sum, size) => sum + size, 0) <= MAX_PARAMETERS) return;
  throw new InputError(
    `at most ${MAX_PARAMETERS} parameters can be tuned at once, counting each value of a choice: name some with --parameter`,
  );
}

export function formatDomain(domain: Domain): string {
  if ("choices" in domain) return domain.choices.join("|");
  return `${domain.min}..${domain.max}${domain.integer ? "/1" : ""}${domain.log ? "/log" : ""}`;
}

/** As `namedDomains` reads them. */
export const formatDomains = (domains: Domains): string[] =>
  Object.entries(domains).map(([name, domain]) => `${name}=${formatDomain(domain)}`);

// Plain data, as users' states and moves are: arrays, objects, typed arrays, maps and sets.

/** Shares nothing with the original. structuredClone is ten times slower, and drops classes. */
export function copyOf<Data>(value: Data): Data {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as Data;
  // A Buffer's own `slice` would share its memory.
  if (ArrayBuffer.isView(value)) return Uint8Array.prototype.slice.call(value) as Data;
  if (value instanceof Map) return new Map(copyOf([...value])) as Data;
  if (value instanceof Set) return new Set(copyOf([...value])) as Data;
  const prototype = Object.getPrototypeOf(value);
  const copy =
    prototype === Object.prototype ? { ...value } : Object.assign(Object.create(prototype), value);
  for (const key of Object.keys(copy)) {
    if (typeof copy[key] === "object") copy[key] = copyOf(copy[key]);
  }
  return copy;
}

/** Text that is the same for equal data, whatever the order of its fields. */
export function keyOf(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (ArrayBuffer.isView(value)) return `[${Array.prototype.join.call(value)}]`;
  if (value instanceof Map || value instanceof Set) return keyOf([...value]);
  if (Array.isArray(value)) return `[${value.map(keyOf)}]`;
  const fields = value as Record<string, unknown>;
  return `{${Object.keys(fields)
    .filter((key) => fields[key] !== undefined)
    .sort()
    .map((key) => `${key}:${keyOf(fields[key])}`)}}`;
}

export const isDeepEqual = (a: unknown, b: unknown): boolean => a === b || keyOf(a) === keyOf(b);

/** What in a value could not be copied or compared, if anything. */
export function notPlain(value: unknown, parents: unknown[] = []): string | undefined {
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return undefined;
  if (parents.includes(value)) return "an object that holds itself";
  const { name } = value.constructor ?? {};
  if (/^(Date|DataView|ArrayBuffer|Promise|Weak.*)$/.test(name)) return `a ${name}`;
  if (ArrayBuffer.isView(value)) return undefined;
  for (
    let kind = value.constructor;
    kind && kind !== Object && kind !== Array && kind.prototype;
    kind = Object.getPrototypeOf(kind)
  ) {
    if (/\.#[\w$]/.test(String(kind))) return `a ${name} with private fields`;
  }
  const parts = value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  for (const part of parts) {
    const found =
      typeof part === "object" || typeof part === "function"
        ? notPlain(part, [...parents, value])
        : undefined;
    if (found) return found;
  }
  return undefined;
}

/** For `JSON.stringify`, which would lose or refuse these. */
export function jsonReplacer(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  const isList = ArrayBuffer.isView(value) || value instanceof Map || value instanceof Set;
  return isList ? Array.from(value as Iterable<unknown>) : value;
}

/** It stops at a depth, so that `JSON.stringify` is the one to refuse data that holds itself. */
function needsReplacer(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return typeof value === "bigint";
  const parts = Array.isArray(value) ? value : value.constructor === Object && Object.values(value);
  if (!parts || depth > 8 || "toJSON" in value) return true;
  return parts.some((part) => needsReplacer(part, depth + 1));
}

/** A replacer doubles the time to write a program's turn, and most data needs none. */
export const asJson = (value: unknown): string =>
  JSON.stringify(value, needsReplacer(value) ? jsonReplacer : undefined) ?? "null";

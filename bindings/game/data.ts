// Plain data, as users' states and moves are: arrays, objects, typed arrays, maps and sets.

/** Shares nothing with the original. structuredClone is ten times slower, and drops classes. */
export function copyOf<Data>(value: Data): Data {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as Data;
  if (ArrayBuffer.isView(value)) return (value as unknown as Uint8Array).slice() as Data;
  if (value instanceof Map) return new Map(copyOf([...value])) as Data;
  if (value instanceof Set) return new Set(copyOf([...value])) as Data;
  const prototype = Object.getPrototypeOf(value);
  const copy =
    prototype === Object.prototype ? { ...value } : Object.assign(Object.create(prototype), value);
  for (const key of Object.keys(copy)) copy[key] = copyOf(copy[key]);
  return copy;
}

/** Text that is the same for equal data, whatever the order of its fields. */
export function keyOf(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (ArrayBuffer.isView(value)) return `[${value}]`;
  if (value instanceof Map || value instanceof Set) return keyOf([...value]);
  if (Array.isArray(value)) return `[${value.map(keyOf)}]`;
  const fields = value as Record<string, unknown>;
  return `{${Object.keys(fields)
    .sort()
    .map((key) => `${key}:${keyOf(fields[key])}`)}}`;
}

export const isDeepEqual = (a: unknown, b: unknown): boolean => a === b || keyOf(a) === keyOf(b);

/** For `JSON.stringify`, which would lose or refuse these. */
export function jsonReplacer(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  const isList = ArrayBuffer.isView(value) || value instanceof Map || value instanceof Set;
  return isList ? Array.from(value as Iterable<unknown>) : value;
}

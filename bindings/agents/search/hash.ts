// Hashes of plain data, for the searches' tables. Text keys would cost several times as much.

/** Two 32-bit halves, of which 53 bits are used. */
let low = 0;
let high = 0;
let isWary = false;
let isUnreadable = false;

function addWord(word: number): void {
  low = Math.imul(low ^ word, 0x9e3779b1);
  low ^= low >>> 15;
  high = Math.imul((high ^ (high >>> 13)) + word, 0x85ebca6b) + low;
}

function add(value: unknown): void {
  if (typeof value === "number" && (value | 0) === value) return addWord(value);
  // These marks begin and end the value in a way that no word can.
  high ^= typeof value === "string" ? 1 : 2;
  addWord(0);
  if (Object(value) !== value) {
    for (const letter of String(value)) addWord(letter.codePointAt(0)!);
  } else if (
    Array.isArray(value) ||
    ArrayBuffer.isView(value) ||
    value instanceof Map ||
    value instanceof Set
  ) {
    for (const part of value as unknown[]) add(part);
  } else {
    isUnreadable ||= isWary && value!.constructor !== Object;
    if (!isUnreadable) add(Object.entries(value!));
  }
  high ^= 4;
  addWord(0);
}

/**
 * A whole number. Equal data with its fields in another order gets another. With `mayHideParts`, it
 * is 0 for a value that holds a function or an instance of a class, which may have private parts.
 */
export function hashData(value: unknown, mayHideParts = false): number {
  low = high = 1;
  isWary = mayHideParts;
  isUnreadable = false;
  add(value);
  return isUnreadable ? 0 : (high >>> 11) * 2 ** 32 + (low >>> 0);
}

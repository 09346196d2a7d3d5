// Compares the output that the docs show with what their snippets print.

import { expect } from "vitest";

const TIMING = /\d[\d,.]*(?:\s?[nµm]?s\b|×| a second)/g;

/** Timings and spacing differ between machines and pages, and Node prints its own quotes. */
const plain = (text) => text.replace(TIMING, "TIME").replace(/\s/g, "").replaceAll("'", '"');

/** Whether `printed` has consecutive lines that read as `shown`, in which `…` stands for any text. */
export function shows(printed, shown) {
  const pieces = plain(shown).split("…");
  const literal = (piece) =>
    [...piece].map((letter) => `\\u{${letter.codePointAt(0).toString(16)}}`);
  const pattern = pieces.map((piece) => literal(piece).join("\\n*")).join("[^]*");
  return new RegExp(`^${pattern}$`, "mu").test(printed.split("\n").map(plain).join("\n"));
}

export function expectShown(printed, shown) {
  expect(shows(printed, shown), `The docs show:\n${shown}\nThe snippet prints:\n${printed}`).toBe(
    true,
  );
}

/** What the `// =>` comments of a JavaScript snippet say that it prints. */
export const shownInComments = (code) =>
  [...code.matchAll(/\/\/ => (.*)/g)].map(([, text]) => text);

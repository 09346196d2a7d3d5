// Results go to standard output; progress and warnings go to standard error.

import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { SingleBar } from "cli-progress";
import { printable } from "../core/errors.js";
import type { Table } from "../core/view/sections.js";
import type { Progress } from "../core/types.js";

/** Work that ends sooner than this shows no bar. */
const QUIET_MILLISECONDS = 300;

export function note(message: string): void {
  // On a terminal, a progress bar may be standing on this line.
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${printable(message)}\n`);
}

export function warn(message: string): void {
  note(`warning: ${message}`);
}

/** Results hold users' names and texts, whose control characters must not reach a terminal. */
export function print(text = ""): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  // JSON escapes only the control characters below a space.
  const escape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  print(JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, escape));
}

/** Prints output of any length, no faster than its reader takes it. */
export async function printAll(text: Iterable<string> | AsyncIterable<string>): Promise<void> {
  await pipeline(Readable.from(text, { highWaterMark: 1 }), process.stdout, { end: false });
}

export function textTable({ head, rows }: Table): string {
  const widths = head.map((_, i) => Math.max(...[head, ...rows].map((row) => row[i].length)));
  const pad = (cell: string, i: number): string =>
    i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]);
  return [head, ...rows].map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/** Breaks a paragraph at spaces, to fit the terminal. */
export function wrap(paragraph: string): string {
  if (!process.stdout.isTTY) return paragraph;
  const width = Math.max(20, Math.min(process.stdout.columns, 100));
  return paragraph.replace(new RegExp(`(.{1,${width - 1}})(?: +|$)`, "g"), "$1\n").trimEnd();
}

function duration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export async function withProgress<Result>(
  unit: string,
  work: (onProgress: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  const began = performance.now();
  const bar = new SingleBar({
    format: `{bar} {percentage}%  {value} of {total} ${unit}{left}`,
    formatValue: (value, _, name) =>
      name === "percentage" ? `${value}` : value.toLocaleString("en-US"),
    barsize: 20,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    noTTYOutput: true,
    linewrap: true,
    clearOnComplete: true,
    gracefulExit: false,
  });
  // A resumed job starts with a leap, so the pace is taken from the first bar on.
  let first: { done: number; at: number } | undefined;
  try {
    return await work(({ done, total }) => {
      const now = performance.now();
      if (first) {
        const left = ((total - done) * (now - first.at)) / (done - first.done) / 1000;
        // A run until known learns its length as it goes.
        bar.setTotal(total);
        bar.update(done, { left: Number.isFinite(left) ? `, ${duration(left)} left` : "" });
      } else if (done < total && now - began > QUIET_MILLISECONDS) {
        first = { done, at: now };
        bar.start(total, done, { left: "" });
      }
    });
  } finally {
    if (first) bar.stop();
  }
}

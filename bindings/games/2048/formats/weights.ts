// A network's file: a title line, a line with the SHA-256 of the rest, a line of JSON, and then the
// numbers. Most of those are still 0, so they come in runs: how many zeros to skip and how many
// float32 follow, as little-endian uint32, and then those. assembly/2048/network/tuples.ts sets their order.

import * as z from "zod/mini";
import { InputError } from "../../../core/errors.js";
import { hashOf } from "../../../core/inputs.js";

const TITLE = "playout 2048 weights, format ";
const FORMAT = 1;
const NEWLINE = 10;

const cell = z.int().check(z.gte(0), z.lte(15));
const tuplesOf = (length: number): z.ZodMiniType<number[][]> =>
  z.array(z.array(cell).check(z.length(length))).check(z.minLength(1), z.maxLength(5));
const headerSchema = z.object({
  /** The cells of each, numbered row by row. */
  tuples: z.union([tuplesOf(4), tuplesOf(6)]),
  optimism: z.number(),
  coherence: z.boolean(),
  rate: z.number(),
  seed: z.int().check(z.gte(0)),
  games: z.int().check(z.gte(0)),
  /** The total score of each thousand training games. */
  totals: z.array(z.number()),
});

export type Header = z.infer<typeof headerSchema>;

export interface Weights {
  header: Header;
  /** Writes as many of the numbers as there is room for, over zeros. */
  fill(numbers: Float32Array): void;
}

const wordsOf = ({ buffer, byteOffset, length }: Float32Array): Uint32Array =>
  new Uint32Array(buffer, byteOffset, length);

const BLOCK = 256;

/** For each block of words, whether all are 0. Most of a large network's are. */
function emptyBlocks(words: Uint32Array): Uint8Array {
  const empty = new Uint8Array(Math.floor(words.length / BLOCK));
  for (let block = 0; block < empty.length; block++) {
    let bits = 0;
    for (let i = block * BLOCK, end = i + BLOCK; i < end && bits === 0; i += 4) {
      bits = words[i] | words[i + 1] | words[i + 2] | words[i + 3];
    }
    empty[block] = Number(bits === 0);
  }
  return empty;
}

/** Writes the runs into `body`, and returns how many words they took. */
function writeRuns(words: Uint32Array, empty: Uint8Array, body: Uint32Array): number {
  let at = 0;
  for (let i = 0; ;) {
    const start = i;
    while (i < words.length && words[i] === 0) i += i % BLOCK === 0 && empty[i / BLOCK] ? BLOCK : 1;
    if (i === words.length) return at;
    const head = at;
    body[head] = i - start;
    for (at += 2; i < words.length && words[i] !== 0;) body[at++] = words[i++];
    body[head + 1] = at - head - 2;
  }
}

export function writeWeights(header: Header, numbers: Float32Array): Uint8Array {
  const words = wordsOf(numbers);
  const empty = emptyBlocks(words);
  const usedBlocks = empty.reduce((count, isEmpty) => count - isEmpty, empty.length + 1);
  // At worst, every other word starts a run.
  const mostWords = (1.5 * BLOCK + 1) * usedBlocks;

  const encoder = new TextEncoder();
  const top = (hash: string): Uint8Array => encoder.encode(`${TITLE}${FORMAT}\n${hash}\n`);
  const hashed = top(hashOf("")).length;
  // Parsing puts the fields in one order, so that the same network is always the same file.
  const json = JSON.stringify(headerSchema.parse(header));
  // Spaces bring the numbers to a multiple of four bytes.
  const start = 4 * Math.ceil((hashed + json.length + 1) / 4);
  const buffer = new ArrayBuffer(start + 4 * mostWords);
  const length = writeRuns(words, empty, new Uint32Array(buffer, start));
  const bytes = new Uint8Array(buffer, 0, start + 4 * length);
  bytes.set(encoder.encode(`${json.padEnd(start - hashed - 1)}\n`), hashed);
  bytes.set(top(hashOf(bytes.subarray(hashed))));
  return bytes;
}

export const isWeights = (bytes: Uint8Array): boolean =>
  new TextDecoder().decode(bytes.subarray(0, TITLE.length)) === TITLE;

export function readWeights(bytes: Uint8Array): Weights {
  let at = 0;
  const line = (most: number): string => {
    const length = bytes.subarray(at, at + most).indexOf(NEWLINE) + 1;
    return new TextDecoder().decode(bytes.subarray(at, (at += length))).trim();
  };
  const title = line(100);
  if (!title.startsWith(TITLE)) throw new InputError("it is not a file from playout 2048 train");
  if (title !== TITLE + FORMAT) throw new InputError("its format needs a newer playout");
  const damaged = (why: string): never => {
    throw new InputError(`it is damaged: ${why}`);
  };
  if (line(100) !== hashOf(bytes.subarray(at))) damaged("its checksum does not match");

  let header: Header;
  try {
    header = headerSchema.parse(JSON.parse(line(Infinity)));
  } catch {
    return damaged("its description cannot be read");
  }
  const body = new DataView(bytes.buffer, bytes.byteOffset + at, bytes.length - at);
  let end = 0;
  while (end + 8 <= body.byteLength) end += 8 + 4 * body.getUint32(end + 4, true);
  if (end !== body.byteLength) damaged("its numbers are cut short");

  function fill(numbers: Float32Array): void {
    for (let read = 0, written = 0; read < end && written < numbers.length;) {
      written += body.getUint32(read, true);
      const last = read + 8 + 4 * body.getUint32(read + 4, true);
      for (read += 8; read < last; read += 4) numbers[written++] = body.getFloat32(read, true);
    }
  }
  return { header, fill };
}

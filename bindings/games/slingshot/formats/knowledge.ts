// The knowledge file: a checkpoint for each level, as JSON laid out to be read.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import stringify from "json-stringify-pretty-compact";
import * as z from "zod/mini";
import { InputError } from "../../../core/errors.js";
import { hashOf } from "../../../core/inputs.js";
import { RULES } from "../rules/catalogue.js";
import { checkpointSchema, type Searcher } from "../agents/checkpoint.js";
import { writeXml } from "../rules/level.js";
import type { LevelData, Sizes } from "../types.js";

const FORMAT = 1;

const entrySchema = z.strictObject({
  /** The name is only for readers: a level is identified by its content. */
  level: z.string(),
  content: z.string(),
  sizes: z.string(),
  rules: z.int(),
  agent: z.string(),
  /** The checkpoint, under the name that format 1 gives it. */
  lesson: checkpointSchema,
});
const fileSchema = z.strictObject({
  format: z.literal(FORMAT),
  /** The checksum of the entries, which detects edits. */
  checksum: z.string(),
  entries: z.array(entrySchema),
});

export type Entry = z.infer<typeof entrySchema>;
export type Subject = Pick<Entry, "content" | "sizes" | "rules" | "agent">;

/** Layout and comments in a level's file are no part of its content. */
export function subjectOf(level: LevelData, sizes: Sizes, agent: Searcher): Subject {
  return { content: hashOf(writeXml(level)), sizes, rules: RULES, agent };
}

export const keyOf = ({ content, sizes, rules, agent }: Subject): string =>
  `${content} ${sizes} ${rules} ${agent}`;

export type Knowledge = Map<string, Entry>;

export function parseKnowledge(bytes: Uint8Array): Knowledge {
  const refuse = (why: string): never => {
    throw new InputError(`it is damaged or is no knowledge file (${why})`);
  };
  let content;
  try {
    content = JSON.parse(legacyHookDecode(bytes));
  } catch {
    refuse("its JSON is broken or cut short");
  }
  if (content?.format > FORMAT)
    throw new InputError(`format ${content.format} needs a newer playout`);
  const { data, error } = fileSchema.safeParse(content);
  if (!data) return refuse(`${error.issues[0].path.join(".") || "a field"} is missing or wrong`);
  if (data.checksum !== hashOf(JSON.stringify(data.entries))) refuse("its checksum does not match");
  return new Map(data.entries.map((entry) => [keyOf(entry), entry]));
}

/** The same knowledge gives the same bytes, in whatever order it was learned. */
export function formatKnowledge(knowledge: Knowledge): string {
  const order = (entry: Entry): string => `${entry.level}\n${keyOf(entry)}`;
  const sorted = [...knowledge.values()].toSorted((a, b) => (order(a) < order(b) ? -1 : 1));
  // Parsing puts every object's keys in the schema's order.
  const entries = sorted.map((entry) => entrySchema.parse(entry));
  const file = { format: FORMAT, checksum: hashOf(JSON.stringify(entries)), entries };
  return `${stringify(file, { maxLength: 100 })}\n`;
}

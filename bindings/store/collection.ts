// runs.json: a folder of run folders that belong together, as a sweep's do.
// Release 8d4996e kept a tournament so too.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { InputError } from "../core/errors.js";
import { writeWhole } from "../node/files.js";
import { readStored } from "./stored-json.js";

const FORMAT = 1;
const FILE = "runs.json";

const collectionSchema = z.object({
  format: z.literal(FORMAT),
  kind: z.enum(["sweep", "tournament"]),
  /** The names of the folders within. */
  runs: z.array(z.string().check(z.regex(/^\w[\w=,.-]*$/))).check(z.minLength(1)),
});

export type Collection = Omit<z.infer<typeof collectionSchema>, "format">;

export function readCollection(folder: string): Collection | undefined {
  return readStored(join(folder, FILE), collectionSchema, FORMAT);
}

export function checkRoomFor(folder: string, kind: Collection["kind"] | "run"): void {
  const held = existsSync(join(folder, "run.json"))
    ? "run"
    : (readCollection(folder)?.kind ?? kind);
  if (held === "tournament")
    throw new InputError(`${folder} holds a tournament of an earlier release: use another folder`);
  if (held !== kind)
    throw new InputError(`${folder} holds a ${held}, not a ${kind}: use another folder`);
}

export function writeCollection(folder: string, collection: Collection): void {
  writeWhole(join(folder, FILE), `${JSON.stringify({ format: FORMAT, ...collection }, null, 2)}\n`);
}

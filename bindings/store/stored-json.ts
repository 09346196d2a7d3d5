import { existsSync } from "node:fs";
import type * as z from "zod/mini";
import { InputError } from "../core/errors.js";
import { readJson } from "../node/json.js";

/** Reads one of playout's own JSON files, if it is there. `newest` is the last format known. */
export function readStored<Content>(
  path: string,
  schema: z.ZodMiniType<Content>,
  newest: number,
): Content | undefined {
  if (!existsSync(path)) return undefined;
  const content = readJson(path);
  const { success, data, error } = schema.safeParse(content);
  if (success) return data;
  const format = (content as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > newest) {
    throw new InputError(`${path} has format ${format}, which needs a newer playout`);
  }
  const field = error.issues[0].path.join(".") || "its content";
  throw new InputError(`${path} is damaged or is not playout's: ${field} is missing or wrong`);
}

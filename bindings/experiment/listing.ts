// An experiment as a run folder or a queue keeps it: with a hash in place of each file.

import * as z from "zod/mini";
import { declarationsSchema } from "../core/declarations.js";
import { hashOf, type Input, type InputFile, type Inputs } from "../core/inputs.js";
import { withFactory } from "./input-files.js";

/** For settings that come from a file or a network, before a game has checked them. */
export const settingsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const fileSchema = z.object({ name: z.string(), hash: z.string().check(z.regex(/^[\da-f]+$/)) });

export const listingSchema = z.record(
  z.string(),
  z.object({
    source: z.string(),
    files: z.array(fileSchema),
    parameters: z.optional(declarationsSchema),
    game: z.optional(z.unknown()),
  }),
);

export type Listing = z.infer<typeof listingSchema>;
type ListedFile = z.infer<typeof fileSchema>;

type WithFiles<File> = Omit<Input, "files"> & { files: File[] };

function mapFiles<From, To>(
  inputs: Record<string, WithFiles<From>>,
  change: (file: From) => To,
): Record<string, WithFiles<To>> {
  return Object.fromEntries(
    Object.entries(inputs).map(([key, { factory: _derived, ...input }]) => [
      key,
      { ...input, files: input.files.map(change) },
    ]),
  );
}

/** The listing, and each file's content by its hash. */
export function toListing(inputs: Inputs): { listing: Listing; contents: Map<string, Uint8Array> } {
  const contents = new Map<string, Uint8Array>();
  const listing = mapFiles(inputs, ({ name, bytes }) => {
    const hash = hashOf(bytes);
    contents.set(hash, bytes);
    return { name, hash };
  });
  return { listing, contents };
}

export async function fromListing(
  listing: Listing,
  contentOf: (hash: string) => Uint8Array | undefined,
  damaged: (file: ListedFile) => Error,
): Promise<Inputs> {
  const inputs = mapFiles(listing, (file): InputFile => {
    const bytes = contentOf(file.hash);
    if (bytes && hashOf(bytes) === file.hash) return { name: file.name, bytes };
    throw damaged(file);
  });
  for (const [digest, input] of Object.entries(inputs))
    inputs[digest] = await withFactory(input, /\.[cm]?[jt]s$/.test(input.files[0]?.name));
  return inputs;
}

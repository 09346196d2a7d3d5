// A run's copies of the files that it read, so that it can be resumed and replayed without them.

import { join } from "node:path";
import { InputError } from "../core/errors.js";
import type { Inputs } from "../core/inputs.js";
import { type Listing, fromListing } from "../experiment/listing.js";
import { readBytes, writeWhole } from "../node/files.js";

const pathOf = (folder: string, hash: string): string => join(folder, "files", hash);

export function writeCopies(folder: string, contents: Map<string, Uint8Array>): void {
  for (const [hash, bytes] of contents) writeWhole(pathOf(folder, hash), bytes);
}

export function readCopies(folder: string, listing: Listing): Promise<Inputs> {
  return fromListing(
    listing,
    (hash) => readBytes(pathOf(folder, hash), Infinity),
    ({ name, hash }) =>
      new InputError(
        `${pathOf(folder, hash)}, the copy of ${name}, is damaged: give the first command again`,
      ),
  );
}

// Packs the built package once, for all of these tests.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function pack(project) {
  const folder = mkdtempSync(join(tmpdir(), "playout-packed-"));
  execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder]);
  project.provide("packed", join(folder, readdirSync(folder)[0]));
  return () => rmSync(folder, { recursive: true });
}

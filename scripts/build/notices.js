// The licences of all that is bundled, found from the files that went into the bundles.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { originalsOf } from "./modules.js";

/** Licences of code that comes compiled, inside a package that does not carry them. */
const KEPT = "scripts/build/notices";

export const noticeOf = (name) => `${KEPT}/${name}.txt`;

function packageNotice(folder) {
  const name = folder.split("node_modules/").at(-1);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
  return [name, files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n")];
}

/** Each text stands once, below the names of all that it covers. */
export function noticesFor(bundled) {
  const files = [...new Set(originalsOf(bundled))].toSorted();
  const folders = files.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = [
    ...[...new Set(folders)].map(packageNotice),
    ...files
      .filter((file) => file.startsWith(KEPT))
      .map((file) => [basename(file, ".txt"), readFileSync(file, "utf8")]),
  ];
  const namesByText = new Map();
  for (const [name, text] of notices) {
    namesByText.set(text, new Set(namesByText.get(text)).add(name));
  }
  return [...namesByText]
    .map(([text, names]) => `${[...names].join("\n")}\n\n${text}`)
    .join(`\n${"=".repeat(80)}\n`);
}

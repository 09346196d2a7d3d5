// The docs' console blocks take minutes or never end, so they are run here at a small size.

import { execFile } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { CLI, launch } from "./cli.js";
import { startRedis } from "./redis.js";

const SMALLER = [
  [/--(episodes|games|count) \d+/g, "--$1 2"],
  [/--agent expectimax /g, "--agent expectimax:positions=1000 "],
  // Of a flag that is given twice, the last counts.
  [/slingshot (learn|check).*/g, "$& --shots 3"],
  [/slingshot train/g, "$& --levels 2"],
  [/levels\/\*\.xml/g, "levels/01-*.xml"],
];

export const STARTS_REDIS = /^redis-server$/m;

/** What a command that runs until it is stopped prints once it is ready. */
const READY = { serve: /http:\/\/127\.0\.0\.1:\d+/, worker: /plays for/ };

/** These build and test the checkout, so from inside a test only their names can be checked. */
function expectKnownToNpm(line) {
  for (const [, script] of line.matchAll(/npm (?:run )?(?!ci\b|install\b)(\S+)/g)) {
    expect(Object.keys(manifest.scripts)).toContain(script);
  }
  for (const name of /npm install (.+)/.exec(line)?.[1].split(" ") ?? []) {
    expect(Object.keys(manifest.peerDependencies)).toContain(name);
  }
}

/** The real levels are not ours to ship, so each of their folders gets a bundled one. */
function standInForRealLevels(code, cwd) {
  const bundled = readdirSync(join(cwd, "levels"));
  [...new Set(code.match(/\breal\/[\w-]+/g))].forEach((folder, i) => {
    cpSync(join(cwd, "levels", bundled[i]), join(cwd, folder, bundled[i]));
  });
}

export async function rehearse(block, place) {
  let code = SMALLER.reduce((text, [large, small]) => text.replace(large, small), block);
  if (STARTS_REDIS.test(code)) {
    code = code.replace(/redis:\/\/\S+/g, (await startRedis()).url).replace(STARTS_REDIS, "");
  }
  standInForRealLevels(code, place.cwd);

  const script = [];
  for (const line of code.split("\n")) {
    const [, ...words] = line.split(" ");
    if (/\bnpm /.test(line)) expectKnownToNpm(line);
    else if (words[0] in READY) await launch(process.execPath, [CLI, ...words], READY[words[0]]);
    else script.push(line);
  }
  const running = promisify(execFile)("bash", ["-eo", "pipefail", "-c", script.join("\n")], place);
  // The end of the input ends a game that waits for keys.
  running.child.stdin.end();
  await running;
}

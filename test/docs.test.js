// The docs, as a reader follows them: each page in an empty folder where the package is installed.
// Blocks of sh and js are run, a block with file=NAME is saved, and console blocks are run at a
// small size. An output block, or a `// =>` comment, must match what the last snippet printed.
// test/web/docs.test.js runs the html.

import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { buildSync, transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { runSetup } from "../bindings/runner/run.ts";
import { setUp } from "../bindings/experiment/setup.ts";
import { CLI, scratch } from "./support/cli.js";
import { REDIS } from "./support/redis.js";
import { rehearse, STARTS_REDIS } from "./support/rehearsal.js";
import { expectShown, shownInComments, shows } from "./support/shown-output.js";

const ROOT = resolve(import.meta.dirname, "..");
const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];

const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

function installedFolder() {
  const cwd = scratch();
  const bin = join(cwd, "node_modules/.bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(cwd, "node_modules/playout"));
  writeFileSync(join(bin, "playout"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"`, {
    mode: 0o755,
  });
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  for (const name of ["examples", "levels"]) {
    cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  }
  return {
    cwd,
    env: { ...process.env, PATH: bin + delimiter + process.env.PATH },
    maxBuffer: 2 ** 28,
  };
}

const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-"),
  );

describe.each(PAGES.filter((page) => page.endsWith(".md")))("%s", (page) => {
  const lacksRedis = !REDIS && STARTS_REDIS.test(textOf(page));

  test.skipIf(lacksRedis)("its snippets work", async () => {
    const place = installedFolder();
    const execute = async (command, ...words) =>
      (await promisify(execFile)(command, words, place)).stdout;
    let printed = "";
    for (const [, language, file, code] of textOf(page).matchAll(
      /^```(\w+)(?: file=(\S+))?\n([^]*?)^```/gm,
    )) {
      if (file) writeFileSync(join(place.cwd, file), code);
      else if (language === "sh") printed = await execute("bash", "-eo", "pipefail", "-c", code);
      else if (language === "js") {
        printed = await execute(process.execPath, "--input-type=module", "-e", code);
        for (const shown of shownInComments(code)) expectShown(printed, shown);
      } else if (language === "output") expectShown(printed, code);
      else if (language === "console") await rehearse(code, place);
      else if (language === "jsx") transformSync(code, { loader: "jsx" });
      else expect(["text", "html"]).toContain(language);
    }
  });

  test("its links lead somewhere", () => {
    const prose = textOf(page).replace(/^```[^]*?^```|`[^`\n]*`/gm, "");
    for (const [, path, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect([target, existsSync(join(ROOT, target))]).toEqual([target, true]);
      if (anchor) expect(anchorsOf(textOf(target))).toContain(anchor);
    }
  });
});

test("the game in docs/adding-a-game.md plays, and its best goal is the known one", async () => {
  const [, contents] = /^```ts file=game.ts\n([^]*?)^```/m.exec(textOf("docs/adding-a-game.md"));
  const outfile = join(scratch(), "dice.mjs");
  const stdin = { contents, loader: "ts", resolveDir: join(ROOT, "bindings/games/2048") };
  buildSync({ stdin, outfile, bundle: true, format: "esm" });
  const { game } = await import(outfile);
  const setup = setUp({ game: "dice", options: {}, agents: ["hold:goal=5|20|60"] }, game);
  const { summary } = await runSetup(setup, { workers: 1 });
  expect(summary.verdict).toMatch(/^hold:goal=20 is best\. Its mean score is 8\./);
});

test.each([
  ["b  2\nc 3", true],
  ["a 1 …\nc 3", true],
  ["it took 9 ms, and is\n1.5× as fast", true],
  ["b 3", false],
  ["a 1\nc 3", false],
  ["it took 9 ms", false],
])("the shown output %j matches: %s", (shown, matches) => {
  expect(shows("a 1\nb 2\nc 3\nit took 1.2 s, and is 20× as fast\n", shown)).toBe(matches);
});

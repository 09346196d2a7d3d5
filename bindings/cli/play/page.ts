// One HTML file that holds a game, its agents and the element that plays them. It loads nothing.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { isProgram, isWasm, MODULE_AGENT, moduleOf } from "../../agents/kinds.js";
import { InputError } from "../../core/errors.js";
import type { LabelledAgent, Setup } from "../../core/game.js";
import { formatPairs } from "../../core/values.js";
import { specOf } from "../../experiment/labels.js";
import { bundleForPage } from "../../node/bundle.js";

/** The build puts this code in dist/chunks. */
const ELEMENT = new URL("../elements/game.js", import.meta.url);

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src blob: data:; style-src 'unsafe-inline'; img-src data:";

const STYLE = `body { margin: 0; background: light-dark(#f4f6f9, #101317); }
main { max-width: 540px; margin: 3vh auto; padding: 10px; }
playout-game { max-width: none; }`;

const asText = (text: string): string =>
  text.replace(/[&<]/g, (each) => `&#${each.charCodeAt(0)};`);
/** No text in it can end its script. */
const asScript = (data: unknown): string => JSON.stringify(data).replaceAll("<", "\\u003c");

/** A page names each file without its folder, which is nobody's business where the page is shown. */
class Files {
  readonly texts: Record<string, string> = {};
  readonly #names = new Map<string, string>();

  async add(path: string): Promise<string> {
    if (!this.#names.has(path)) {
      let name = basename(path)
        .replace(/[^\w.-]/g, "-")
        .replace(/(\.\w+)?$/, ".js");
      while (name in this.texts) name = name.replace(/\.js$/, "-2.js");
      this.texts[name] = await bundleForPage(path);
      this.#names.set(path, name);
    }
    return this.#names.get(path)!;
  }
}

async function playerIn(
  agent: LabelledAgent | undefined,
  { game, inputs }: Setup,
  files: Files,
): Promise<string> {
  if (!agent) return "person";
  const input = moduleOf(game, agent, inputs);
  if (!input) return specOf(agent);
  if (isProgram(input) || isWasm(input) || agent.name !== MODULE_AGENT) {
    throw new InputError(
      `a page cannot run ${agent.label}: it takes the general agents, the game's own, and modules`,
    );
  }
  const own = Object.entries(input.parameters ?? {}).map(([name]) => [
    name,
    agent.parameters[name],
  ]);
  const name = await files.add(input.source);
  return own.length > 0 ? `${name}:${formatPairs(Object.fromEntries(own))}` : name;
}

export async function gamePage(
  setup: Setup,
  players: (LabelledAgent | undefined)[],
  { view, seed }: { view?: string; seed?: string },
): Promise<string> {
  const { game, inputs, options } = setup;
  const files = new Files();
  const rules = inputs[game.source!];
  const isCompiled = isWasm(rules);
  const specs = [];
  for (const player of players) specs.push(await playerIn(player, setup, files));
  const properties = {
    src: isCompiled ? undefined : await files.add(rules.source),
    view: view && (await files.add(view)),
    players: specs.join(" "),
    options,
    // Without a seed, each visit has chances of its own.
    seed: seed === undefined ? undefined : setup.seed,
    files: files.texts,
  };
  const base64 = isCompiled && Buffer.from(rules.files[0].bytes).toString("base64");
  const bytes = base64
    ? `, { rules: Uint8Array.from(atob("${base64}"), (c) => c.charCodeAt(0)) }`
    : "";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>${asText(game.title)}</title>
<style>${STYLE}</style>
<main><h1 hidden>${asText(game.title)}</h1><playout-game></playout-game></main>
<noscript>This game needs JavaScript.</noscript>
<script>${readFileSync(ELEMENT, "utf8").replace(/<(?=\/script|!--)/gi, "\\x3c")}</script>
<script>Object.assign(document.querySelector("playout-game"), ${asScript(properties)}${bytes});</script>
</html>
`;
}

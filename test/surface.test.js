// All that programs may rely on. After a release, the record can gain lines and never lose one.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { GAME_NAMES, loadGame } from "../bindings/registry/games.ts";
import { output, playout, scratch } from "./support/cli.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const recordOf = (name) => `fixtures/surface/${name}.txt`;
const asText = (lines) => `${lines.join("\n")}\n`;

/** Each export's type, and the public members of every type of ours that these lead to. */
function declarations(entries) {
  const options = { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ESNext };
  const program = ts.createProgram([...Object.values(entries), "bindings/build.d.ts"], options);
  const checker = program.getTypeChecker();
  const flags =
    ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
  const isOurs = (symbol) =>
    symbol?.declarations?.some((node) => node.getSourceFile().fileName.includes("bindings/"));
  const isPublic = ({ name, declarations: [node] }) =>
    !name.includes("#") &&
    !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  const lines = [];
  const met = new Set();

  function describe(name, type, more = 0) {
    lines.push(`${name}: ${checker.typeToString(type, undefined, flags | more)}`);
    follow(name.split(" ")[0], type);
  }
  function describeMembers(owner, type) {
    met.add(type);
    for (const signature of type.getConstructSignatures()) {
      lines.push(`${owner}: new ${checker.signatureToString(signature, undefined, flags)}`);
    }
    for (const member of type.getProperties().filter(isOurs).filter(isPublic)) {
      const mark = member.flags & ts.SymbolFlags.Optional ? "?" : "";
      describe(`${owner}.${member.name}${mark}`, checker.getTypeOfSymbol(member));
    }
  }
  function follow(entry, type) {
    if (met.has(type)) return;
    met.add(type);
    if (type.isClassOrInterface() && isOurs(type.symbol)) {
      return describeMembers(`${entry} ${type.symbol.name}`, type);
    }
    const inner = [
      ...(type.types ?? []),
      ...(type.aliasTypeArguments ?? type.resolvedTypeArguments ?? []),
      ...type
        .getCallSignatures()
        .flatMap((call) => [call.getReturnType(), ...call.parameters.map(checker.getTypeOfSymbol)]),
    ];
    for (const each of inner) follow(entry, each);
  }

  for (const [entry, file] of Object.entries(entries)) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file));
    for (const exported of checker.getExportsOfModule(module)) {
      const symbol =
        exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const name = `${entry} ${exported.name}`;
      if (symbol.flags & ts.SymbolFlags.Class)
        describeMembers(name, checker.getTypeOfSymbol(symbol));
      else if (symbol.flags & ts.SymbolFlags.Value) describe(name, checker.getTypeOfSymbol(symbol));
      const declared = checker.getDeclaredTypeOfSymbol(symbol);
      if (symbol.flags & ts.SymbolFlags.TypeAlias)
        describe(name, declared, ts.TypeFormatFlags.InTypeAlias);
      else if (symbol.flags & ts.SymbolFlags.Type) describeMembers(name, declared);
    }
  }
  return [...new Set(lines)].toSorted();
}

test("the entry points, with their exports and types", async () => {
  const entries = Object.entries(manifest.exports).flatMap(([path, { types }]) => {
    const source = types?.replace("dist/types", "bindings").replace(".d.ts", ".ts");
    const names = !source ? [] : path.includes("*") ? GAME_NAMES : [""];
    return names.map((name) => [
      path.replace(".", "playout").replace("*", name),
      resolve(source.replace("*", name)),
    ]);
  });
  const lines = [...Object.keys(manifest.exports), ...declarations(Object.fromEntries(entries))];
  await expect(asText(lines)).toMatchFileSnapshot(recordOf("exports"));
});

test("Node's entry point has what the types promise", async () => {
  const [browser, node] = [await import("../dist/index.js"), await import("../dist/node.js")];
  expect(Object.keys(node)).toEqual(Object.keys(browser));
});

test("the commands, with their arguments and flags", async () => {
  async function linesOf(words) {
    const [own, listed = ""] = (await output([...words, "--help"])).split("\nCommands:\n");
    const flags = own.match(/(?<=^ {2}(-\w, )?)--(?!help)\S+( <\S+>)?/gm) ?? [];
    const lines = [
      /playout.*/.exec(own)[0],
      ...flags.map((flag) => ["playout", ...words, flag].join(" ")),
    ];
    for (const name of listed.match(/(?<=^ {2})(?!help)\w+/gm) ?? []) {
      lines.push(...(await linesOf([...words, name])));
    }
    return lines;
  }
  await expect(asText(await linesOf([]))).toMatchFileSnapshot(recordOf("commands"));
});

test("each game's options, agents, defaults, columns and rates", async () => {
  const lines = [];
  for (const game of await Promise.all(GAME_NAMES.map((name) => loadGame(name)))) {
    const settings = (owner, schemas) =>
      Object.entries(schemas).map(
        ([name, schema]) => `${owner} ${name}=${schema.parse(undefined) ?? ""}`,
      );
    const own = [
      ...settings("option", game.options),
      ...Object.entries(game.agents).flatMap(([name, { parameters }]) => [
        `agent ${name}`,
        ...settings(`agent ${name}`, parameters),
      ]),
      `by default ${JSON.stringify(game.defaults)}`,
      ...Object.entries(game.columns).map(([name, type]) => `column ${name}: ${type}`),
      ...game.rates.map(({ name }) => `rate ${name}`),
    ];
    lines.push(...own.map((line) => `${game.name} ${line}`));
  }
  await expect(asText(lines)).toMatchFileSnapshot(recordOf("games"));
});

/** The path of every field, with the items of a list taken together and numbers as keys hidden. */
function fieldsOf(value, path = "") {
  if (typeof value !== "object" || value === null) return [path];
  return Object.entries(value).flatMap(([key, inner]) =>
    fieldsOf(inner, /^\d+$/.test(key) ? `${path}[]` : `${path}.${key}`),
  );
}

test("the fields of each command's JSON", async () => {
  const cwd = scratch();
  const level = resolve("levels", readdirSync("levels")[0]);
  writeFileSync(join(cwd, "a.map"), "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
  writeFileSync(join(cwd, "a.scen"), "version 1\n0 a.map 2 2 0 0 1 0 1\n");
  const lines = [];
  for (const [command, rest] of [
    ["run", "2048 --episodes 5 --out run"],
    ["replay", "run --agent random --episode 0"],
    ["2048 hint", "2,0/0,2"],
    ["2048 train", "--network small --games 1"],
    ["pirates solve", "--random --seed 1"],
    ["grid path", "a.map --from 0,0 --to 1,1"],
    ["grid scen", "a.scen"],
    ["slingshot check", `${level} missing.xml --solve`],
    ["slingshot learn", `${level} --shots 5`],
    ["slingshot play", level],
    ["slingshot generate", "--count 1"],
  ]) {
    const { out } = await playout(`${command} ${rest} --json`, { cwd });
    lines.push(...new Set(fieldsOf(JSON.parse(out), `${command} `)));
  }
  await expect(asText(lines)).toMatchFileSnapshot(recordOf("json"));
});

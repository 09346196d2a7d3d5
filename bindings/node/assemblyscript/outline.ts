// Reads what a game in AssemblyScript declares, from the compiler's syntax tree.

import type * as Syntax from "assemblyscript";
import leven from "leven";
import { InputError } from "../../core/errors.js";
import { NEEDED, type Outline, signatureOf } from "./exports.js";

/** The compiler's typings declare its enums const, but they are there at run time. */
export type Enums = Record<
  "CommonFlags" | "NodeKind" | "DiagnosticCategory",
  Record<string, number>
>;

const KNOWN = ["start", "turn", "heuristic", "sample", "show", "seats", "range", "name"];

export function placeIn(path: string, text: string, offset: number): string {
  const lines = text.slice(0, offset).split("\n");
  return `${path}, line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}

/**
 * Undefined for a file that is compiled as it is: one that has the exports of compiled rules itself,
 * or a syntax error, which compiling it will name.
 */
export function readOutline(
  syntax: typeof Syntax,
  path: string,
  text: string,
): Omit<Outline, "module"> | undefined {
  const { CommonFlags: Flags, NodeKind } = syntax as unknown as Enums;
  const parser = new syntax.Parser();
  parser.parseFile(text, "game.ts", true);
  if (parser.diagnostics.some(syntax.isError)) return undefined;
  const { statements } = parser.sources[0];
  const placeOf = ({ range }: Syntax.Node): string => placeIn(path, text, range.start);
  function refuse(problem: string, node?: Syntax.Node): never {
    throw new InputError(`${node ? placeOf(node) : path}: ${problem}`);
  }
  const exported = <Kind extends Syntax.DeclarationStatement>(kind: Syntax.NodeKind): Kind[] =>
    statements
      .flatMap((each) => (each as Syntax.VariableStatement).declarations ?? each)
      .filter((each) => each.kind === kind && each.is(Flags.Export)) as unknown as Kind[];
  const names = (nodes: Syntax.DeclarationStatement[]): string[] =>
    nodes.map(({ name }) => name.text);

  const functions = exported<Syntax.FunctionDeclaration>(NodeKind.FunctionDeclaration);
  if (names(functions).includes("stateBytes")) return undefined;
  const state = exported<Syntax.ClassDeclaration>(NodeKind.ClassDeclaration).find(
    ({ name }) => name.text === "State",
  );
  if (!state) refuse("it needs export class State, with the fields of a position");
  if (state.extendsType) refuse("State cannot extend a class", state.extendsType);
  const fields = (state.members as Syntax.FieldDeclaration[])
    .filter((each) => each.kind === NodeKind.FieldDeclaration && !each.is(Flags.Static))
    .map((field) => {
      const written = field.type?.range.toString() ?? field.initializer?.range.toString() ?? "";
      if (field.is(Flags.Private)) refuse("a field of State cannot be private", field);
      return {
        name: field.name.text,
        isArray: written.includes("StaticArray"),
        place: placeOf(field),
      };
    });
  if (fields.length === 0) refuse("State has no fields", state);

  const variables = exported<Syntax.VariableDeclaration>(NodeKind.VariableDeclaration);
  const options = variables.filter(
    (each) => !each.is(Flags.Const) && !KNOWN.includes(each.name.text),
  );
  const all = [...functions, ...variables];
  for (const name of NEEDED) {
    if (!names(functions).includes(name)) refuse(`it needs ${signatureOf(name)}`);
  }
  for (const node of all) {
    const { text: name } = node.name;
    // An optional export with a slip in its name would be ignored in silence.
    const meant = KNOWN.find((known) => leven(name, known) === 1 && !names(all).includes(known));
    if (meant && !options.includes(node as Syntax.VariableDeclaration))
      refuse(`it exports ${name}: did you mean ${meant}?`, node);
    const signature = signatureOf(name);
    const { parameters, returnType } = (node as Syntax.FunctionDeclaration).signature ?? {};
    const isVoid = returnType?.range.toString() === "void";
    if (
      signature &&
      (parameters?.length !== signature.split(",").length || isVoid !== signature.endsWith("void"))
    )
      refuse(`write it as ${signature}`, node);
  }
  return {
    functions: names(functions),
    constants: names(variables),
    options: names(options),
    fields,
    places: Object.fromEntries([state, ...all].map((node) => [node.name.text, placeOf(node)])),
  };
}

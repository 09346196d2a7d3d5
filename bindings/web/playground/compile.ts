// Turns typed TypeScript or JavaScript into a module. This is loaded when code is first run.

import { type Node, parse, type Program } from "acorn";
import { transform } from "sucrase";
import { InputError } from "../../core/errors.js";

export interface Compiled {
  /** JavaScript, in which every line keeps its number. */
  code: string;
  isTypeScript: boolean;
  /** The line of each export, and of each field of the default export. */
  lines: Map<string, number>;
}

/** The fields of any syntax node that `declaredIn` reads. */
interface Syntax extends Node {
  id?: { name?: string };
  key?: { name?: string };
  exported?: { name?: string };
  declaration?: Syntax;
  declarations?: Syntax[];
  specifiers?: Syntax[];
  arguments?: Syntax[];
  properties?: Syntax[];
}

function declaredIn(node: Syntax | undefined): [string, number][] {
  if (!node) return [];
  const name =
    node.type === "ExportDefaultDeclaration"
      ? "default"
      : (node.id ?? node.key ?? node.exported)?.name;
  const inner = [
    node.declaration,
    node.declarations,
    node.arguments,
    node.properties,
    node.specifiers,
  ];
  const own: [string, number][] = name ? [[name, node.loc!.start.line]] : [];
  return [...own, ...inner.flat().flatMap(declaredIn)];
}

/** A browser that refuses a module does not say on which line, so a parser reads it first. */
export function compile(file: string, source: string): Compiled {
  try {
    const { code } = transform(source, { transforms: ["typescript"], disableESTransforms: true });
    const { body }: Program = parse(code, {
      ecmaVersion: "latest",
      sourceType: "module",
      locations: true,
    });
    const exports = body.filter(({ type }) => type.startsWith("Export")) as Syntax[];
    return {
      code,
      isTypeScript: code !== source,
      lines: new Map(exports.flatMap(declaredIn)),
    };
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    const place = loc ? `${file}, line ${loc.line}` : file;
    throw new InputError(`${place}: ${message.replace(/ \(\d+:\d+\)$/, "")}`);
  }
}

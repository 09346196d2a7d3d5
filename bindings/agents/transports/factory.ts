// Rewrites an ES module as a function that runs its top level and returns its exports. A runtime
// keeps an imported module for ever, but an instance from this function is collected as garbage.

import type * as Syntax from "acorn";
import { parse } from "acorn";
import { simple as walk } from "acorn-walk";
import { InputError } from "../../core/errors.js";

type Edit = [start: number, end: number, replacement: string];

/** The function's argument: a `ModuleHost`. */
const HOST = "$playoutHost";
const DEFAULT = "$playoutDefault";

const keyOf = (name: Syntax.Identifier | Syntax.Literal): string =>
  JSON.stringify(name.type === "Identifier" ? name.name : name.value);

function namesIn(pattern: Syntax.Pattern | Syntax.AssignmentProperty | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap(namesIn);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "Property":
      return namesIn(pattern.value);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function syntaxOf(text: string, source: string): Syntax.Program {
  try {
    // With its parentheses, the expression after `export default` begins where the text does.
    return parse(text, { ecmaVersion: "latest", sourceType: "module", preserveParens: true });
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc: { line: number } };
    throw new InputError(`${source}, line ${loc.line}: ${message.replace(/ \(\d+:\d+\)$/, "")}`);
  }
}

class Rewriter {
  readonly edits: Edit[] = [];
  /** Statements that take the place of the imports, and the fields of the exports. */
  readonly imports: string[] = [];
  readonly exports: string[] = [];

  /** Returns the name of the imported module's namespace. */
  #import({ start, end }: Syntax.Node, source: Syntax.Literal): string {
    const name = `$playoutImport${this.imports.length}`;
    this.imports.push(`const ${name} = await ${HOST}.import(${source.raw});`);
    this.edits.push([start, end, ";"]);
    return name;
  }

  statement(node: Syntax.Program["body"][number]): void {
    if (node.type === "ImportDeclaration") {
      const from = this.#import(node, node.source);
      for (const each of node.specifiers) {
        const key = each.type === "ImportSpecifier" ? keyOf(each.imported) : '"default"';
        const value = each.type === "ImportNamespaceSpecifier" ? from : `${from}[${key}]`;
        this.imports.push(`const ${each.local.name} = ${value};`);
      }
    } else if (node.type === "ExportAllDeclaration") {
      const from = this.#import(node, node.source);
      if (node.exported) this.exports.push(`${keyOf(node.exported)}: ${from}`);
      else this.exports.unshift(`...${from}`);
    } else if (node.type === "ExportDefaultDeclaration") this.#exportDefault(node);
    else if (node.type === "ExportNamedDeclaration") this.#exportNamed(node);
  }

  #exportDefault({ start, end, declaration }: Syntax.ExportDefaultDeclaration): void {
    const name = declaration.type.endsWith("Declaration") && (declaration as Syntax.Function).id;
    this.edits.push([start, declaration.start, name ? "" : `const ${DEFAULT} = `], [end, end, ";"]);
    this.exports.push(`default: ${name ? name.name : DEFAULT}`);
  }

  #exportNamed(node: Syntax.ExportNamedDeclaration): void {
    const { declaration, specifiers, source } = node;
    const from = source && this.#import(node, source);
    if (!source) this.edits.push([node.start, declaration?.start ?? node.end, ";"]);
    for (const { local, exported } of specifiers) {
      const value = from ? `${from}[${keyOf(local)}]` : (local as Syntax.Identifier).name;
      this.exports.push(`${keyOf(exported)}: ${value}`);
    }
    if (!declaration) return;
    const declared = "declarations" in declaration ? declaration.declarations : [declaration];
    this.exports.push(...declared.flatMap(({ id }) => namesIn(id)));
  }
}

/** A module whose default export is the function. Each line keeps its number, for stack traces. */
export function factoryOf(module: string, source: string): string {
  const text = module.replace(/^#!/, "//");
  const syntax = syntaxOf(text, source);
  const rewriter = new Rewriter();
  const { edits, imports, exports } = rewriter;
  for (const statement of syntax.body) rewriter.statement(statement);
  walk(syntax, {
    ImportExpression: ({ start }) => edits.push([start, start, `${HOST}.`]),
    MetaProperty({ start, end, meta }) {
      if (meta.name === "import") edits.push([start, end, `${HOST}.meta`]);
    },
  });
  let [body, copied] = ["", 0];
  for (const [start, end, replacement] of edits.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    body += text.slice(copied, start) + replacement + text.slice(start, end).replace(/.+/g, "");
    copied = end;
  }
  // In a function of its own, the module may declare the same names as its surroundings.
  const surroundings = `const { require, __dirname, __filename, __metaOf } = ${HOST};`;
  return `export default (${HOST}) => { ${surroundings} return (async () => { ${imports.join(" ")} ${body}${text.slice(copied)}\n;return { ${exports} }; })(); };`;
}

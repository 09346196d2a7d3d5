import * as jsonc from "jsonc-parser";
import { InputError } from "../core/errors.js";
import { readText } from "./files.js";

const MAX_MEGABYTES = 1;
const MAX_DEPTH = 20;

/** Reads JSON as people type it, with comments and trailing commas. A fault is given its place. */
export function readJson(path: string): unknown {
  const text = readText(path, MAX_MEGABYTES);
  const options = { allowTrailingComma: true };
  const refuse = (problem: string, line: number, column: number): never => {
    throw new InputError(`${path}, line ${line + 1}, column ${column + 1}: ${problem}`);
  };
  const open: Set<string>[] = [];
  const onBegin = (_offset: number, _length: number, line: number, column: number): void => {
    if (open.push(new Set()) > MAX_DEPTH) refuse("the JSON is nested too deeply", line, column);
  };
  const visitor: jsonc.JSONVisitor = {
    onObjectBegin: onBegin,
    onArrayBegin: onBegin,
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onObjectProperty(name, _offset, _length, line, column) {
      if (open.at(-1)!.has(name)) refuse(`${JSON.stringify(name)} is given twice`, line, column);
      open.at(-1)!.add(name);
    },
    onError(code, _offset, _length, line, column) {
      const words = jsonc.printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
      refuse(`broken JSON (${words.toLowerCase()})`, line, column);
    },
  };
  jsonc.visit(text, visitor, options);
  return jsonc.parse(text, [], options);
}

// A game's or an agent's code: fetched on the page, and imported where the game is played.

import { InputError, quote } from "../../core/errors.js";
import { describeThrown, SCRIPT_NAME } from "../../core/thrown.js";
import { isRecord } from "../../core/values.js";

/** A module's text or a compiled game's bytes, and the address that its imports are relative to. */
export interface Code {
  name: string;
  content: string | Uint8Array;
  base: string;
}

const PLAYOUT_IMPORT = /\bimport\s*\{([^}]*)\}\s*from\s*(["'])playout(?:\/play)?\2/g;
const RELATIVE_IMPORT = /(\b(?:from|import)\s*\(?\s*)(["'])(\.{0,2}\/[^"'\s]*)\2/g;

/** Supplies `defineGame`, and makes relative imports absolute. Each line keeps its number. */
function linked({ name, content, base }: Code): string {
  function supply(statement: string, names: string): string {
    const functions = [...names.matchAll(/([\w$]+)(?:\s+as\s+([\w$]+))?/g)].map(
      ([, imported, local]) => {
        if (imported === "defineGame")
          return `function ${local ?? imported}(game) { return game; }`;
        throw new InputError(`${name} imports ${imported} from playout: bundle it first`);
      },
    );
    return functions.join("") + statement.replace(/.+/g, "");
  }
  return String(content)
    .replace(PLAYOUT_IMPORT, supply)
    .replace(
      RELATIVE_IMPORT,
      (_, before, __, path) => before + JSON.stringify(new URL(path, base)),
    );
}

/** Each `instance` runs the module's top level anew. */
export async function importCode(code: Code, instance = 0): Promise<Record<string, unknown>> {
  const { name } = code;
  const text = `${linked(code)}\n//# sourceURL=${SCRIPT_NAME}-${instance}`;
  const url = `data:text/javascript,${encodeURIComponent(text)}`;
  try {
    const exports = await import(/* @vite-ignore */ /* webpackIgnore: true */ url);
    return { ...(isRecord(exports.default) && exports.default), ...exports };
  } catch (thrown) {
    if (thrown instanceof SyntaxError && /^\s*</.test(text))
      throw new InputError(`${quote(name)} is not a module: it is a web page`);
    if (thrown instanceof SyntaxError && /\.m?ts$/.test(name))
      throw new InputError(`${name} is TypeScript, which a browser cannot run: compile it first`);
    // A failed import quotes the importer's address, which here is its whole text.
    const problem = describeThrown(thrown).replace(/data:text\/javascript\S*/g, name);
    throw new InputError(`${name}, while loading: it ${problem}`);
  }
}

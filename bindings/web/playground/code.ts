// The boxes in which a user types an agent or a game, and the lines of its mistakes.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { InputError } from "../../core/errors.js";
import type { CodeBox } from "../base/playground-game.js";

/** A browser that refuses a module does not say on which line, so a parser reads it first. */
export async function checkSyntax(file: string, code: string): Promise<void> {
  const { parse } = await import("acorn");
  try {
    parse(code, { ecmaVersion: "latest", sourceType: "module" });
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc: { line: number } };
    throw new InputError(`${file}, line ${loc.line}: ${message.replace(/ \(\d+:\d+\)$/, "")}`);
  }
}

/** The line of `file` that a message points to. */
function lineIn(message: string, file: string): number {
  const [, after = ""] = message.split(new RegExp(`.*${file}`));
  return Number(/^:(\d+)|\bline (\d+)/.exec(after)?.slice(1).join(""));
}

export function codeBox(
  { title, advice }: CodeBox,
  { file, code, problem }: { file: string; code: string; problem: string },
  take: (code: string) => void,
): TemplateResult {
  const [lines, faulty] = [code.split("\n"), lineIn(problem, file)];
  return html`<div class="code">
    <div class="heading">
      <h2>${title}</h2>
      <code>${file}</code>
    </div>
    <p class="note">${advice}</p>
    <div class="editor">
      <div class="lines" aria-hidden="true">
        ${lines.map((_, i) => html`<span class=${i + 1 === faulty ? "faulty" : nothing}>${i + 1}</span>`)}
      </div>
      <textarea
        aria-label="The code of ${file}"
        rows=${lines.length + 1}
        wrap="off"
        spellcheck="false"
        autocapitalize="off"
        .value=${live(code)}
        @input=${(event: Event) => take((event.target as HTMLTextAreaElement).value)}
      ></textarea>
    </div>
  </div>`;
}

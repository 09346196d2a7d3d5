// The user's code in a tab: its editors, its compiled form, and the lines of its mistakes.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { InputError } from "../../core/errors.js";
import { threadsAllowed } from "../../executors/platform.js";
import { button } from "../base/controls.js";
import type { PlaygroundGame } from "../base/playground-game.js";
import type { Compiled } from "./compile.js";
import { type Box, FILES } from "./draft.js";
import type { CodeEditor, Fault } from "./editor.js";
import type { Workspace } from "./workspace.js";

interface Host {
  requestUpdate(): void;
  run(): void;
}

export class CodePanel {
  /** As of the last `compile`. */
  compiled: Partial<Record<Box, Compiled>> = {};
  readonly #boxes: Box[];
  #shown: Box;
  #fault: (Fault & { box: Box }) | undefined;
  #editor: "unwanted" | "loading" | "loaded" = "unwanted";

  constructor(
    private readonly host: Host,
    private readonly workspace: Workspace,
    private readonly playground: PlaygroundGame,
  ) {
    this.#boxes = (["rules", "code"] as const).filter((box) => playground[box]);
    [this.#shown] = this.#boxes;
  }

  get hasFault(): boolean {
    return this.#fault !== undefined;
  }

  /** Compiles the files that `text` names, and returns them by name. */
  async compile(text: string): Promise<Record<string, string>> {
    const files: Record<string, string> = {};
    for (const box of this.#boxes.filter((each) => text.includes(FILES[each]))) {
      const [file, source] = [FILES[box], this.workspace.textOf(box)!];
      if (this.workspace.foreign) {
        throw new InputError(`${file} came with the link: read it, then press "Allow this code"`);
      }
      if (!(await threadsAllowed())) {
        throw new InputError(`${file} runs only on a worker, which this page may not start`);
      }
      const { code, lines } = (this.compiled[box] = (await import("./compile.js")).compile(
        file,
        source,
      ));
      if (box === "rules" && !lines.has("default")) {
        throw new InputError(
          `${file} has no default export. Write: export default { start, moves, play, scores }`,
        );
      }
      files[file] = files[`./${file}`] = code;
    }
    return files;
  }

  /** Takes a message if it is about the code, and finds its line, or that of the function it names. */
  blame(message = ""): boolean {
    const places = this.#boxes.map((box) => ({ box, at: message.lastIndexOf(FILES[box]) }));
    const [{ box, at } = { box: this.#shown, at: -1 }] = places.toSorted((a, b) => b.at - a.at);
    this.#fault = undefined;
    if (at < 0) return false;
    const after = message.slice(at + FILES[box].length);
    const lines = this.compiled[box]?.lines ?? new Map<string, number>();
    const words = after.slice(after.search(/, in |: /)).match(/\w+/g) ?? [];
    // An agent's faults are told as "it …", and it has one function to call.
    const named = [...words, "move", "heuristic", "evaluate", "line"].find((word) =>
      lines.has(word),
    );
    const given = /^:(\d+)|\bline (\d+)/.exec(after)?.slice(1).join("");
    this.#fault = { box, message, line: given ? Number(given) : lines.get(named!) };
    this.#shown = box;
    return true;
  }

  #editorOf(box: Box): TemplateResult {
    const edit = ({ target }: Event): void => {
      this.workspace.edit({ [box]: (target as CodeEditor).code });
      this.host.requestUpdate();
    };
    return html`<playground-editor
      data-label="The code of ${FILES[box]}"
      ?hidden=${box !== this.#shown}
      .code=${live(this.workspace.textOf(box)!.replace(/\r\n?/g, "\n"))}
      .fault=${this.#fault?.box === box ? this.#fault : undefined}
      @edit=${edit}
      @run=${() => this.host.run()}
    ></playground-editor>`;
  }

  /** `actions` stand under the code. */
  render(actions: unknown): TemplateResult {
    const { host, workspace, playground } = this;
    if (this.#editor === "unwanted") {
      this.#editor = "loading";
      void import("./editor.js").then(() => ((this.#editor = "loaded"), host.requestUpdate()));
    }
    const tab = (box: Box): TemplateResult =>
      html`<button
        type="button"
        aria-pressed=${box === this.#shown}
        @click=${() => ((this.#shown = box), host.requestUpdate())}
      >
        ${playground[box]!.title} <code>${FILES[box]}</code>
      </button>`;
    const allow = (): void => (workspace.trust(), this.blame(), host.requestUpdate());
    const warning = html`<div class="warning bar">
      <span>This code came with the link. It does not run until you allow it.</span>
      ${button("Allow this code", allow)}
    </div>`;
    return html`${this.#boxes.length > 1 ? html`<div class="files-bar">${this.#boxes.map(tab)}</div>` : nothing}
      <p class="note">${playground[this.#shown]!.advice}</p>
      <div class="editor">
        ${this.#editor === "loaded" ? this.#boxes.map((box) => this.#editorOf(box)) : nothing}
      </div>
      ${workspace.foreign ? warning : nothing}
      ${this.#fault ? html`<p class="problem" role="alert">${this.#fault.message}</p>` : nothing}
      <div class="bar">${actions}</div>`;
  }
}

// The code editor. This module is loaded when a box of code is first shown.

import { javascript } from "@codemirror/lang-javascript";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import { define } from "../base/element.js";

export interface Fault {
  message: string;
  line?: number;
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "light-dark(#8a2ba8, #d9a0f0)" },
  { tag: [tags.string, tags.regexp], color: "light-dark(#0a6b3d, #86d6a6)" },
  { tag: [tags.number, tags.bool, tags.null], color: "light-dark(#9c4300, #f2b27d)" },
  { tag: tags.typeName, color: "light-dark(#08666f, #74d0d9)" },
  { tag: tags.definition(tags.propertyName), color: "var(--accent)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
]);

const look = EditorView.theme({
  "&": { maxHeight: "min(28em + 10vh, 60vh)", fontSize: "13px", background: "var(--well)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "ui-monospace, monospace", lineHeight: "1.5" },
  ".cm-gutters": { border: "0", background: "var(--well)", color: "var(--faint)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "#8881" },
  ".cm-cursor": { borderColor: "var(--ink)" },
  ".cm-selectionBackground": { background: "#58f4 !important" },
  ".cm-tooltip, .cm-panels": { background: "var(--paper)", color: "var(--ink)" },
  ".cm-lintRange-error": { backgroundColor: "light-dark(#fdecea, #44201f)" },
});

/** It fires `edit` when the user changes the code, and `run` for Ctrl+Enter. */
class CodeEditor extends HTMLElement {
  #fault: Fault | undefined;
  #isLoading = false;
  readonly #view = new EditorView({
    extensions: [
      keymap.of([{ key: "Mod-Enter", run: () => this.dispatchEvent(new Event("run")) }]),
      basicSetup,
      javascript({ typescript: true }),
      syntaxHighlighting(colours),
      lintGutter(),
      look,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of(() => ({
        "aria-label": this.dataset.label ?? "",
        tabindex: "0",
      })),
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged && !this.#isLoading) this.dispatchEvent(new Event("edit"));
      }),
    ],
  });

  connectedCallback(): void {
    this.append(this.#view.dom);
    this.#view.setRoot(this.getRootNode() as ShadowRoot);
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  set code(code: string) {
    this.#isLoading = true;
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: code } });
    this.#isLoading = false;
  }

  /** Marks its line, and scrolls to it. */
  set fault(fault: Fault | undefined) {
    if (fault === this.#fault) return;
    this.#fault = fault;
    const view = this.#view;
    const { doc } = view.state;
    const line = fault?.line && fault.line <= doc.lines ? doc.line(fault.line) : undefined;
    const marks = line ? [{ ...line, severity: "error" as const, message: fault!.message }] : [];
    view.dispatch(setDiagnostics(view.state, marks), {
      effects: line && EditorView.scrollIntoView(line.from),
    });
  }
}

export type { CodeEditor };

define("playground-editor", CodeEditor);

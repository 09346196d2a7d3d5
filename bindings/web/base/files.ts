// Files that reach an element: chosen, dropped on it, or named by its `src`. And those that it saves.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { TemplateResult } from "lit";
import { InputError, quote } from "../../core/errors.js";
import { button } from "./controls.js";
import type { PlayoutElement } from "./element.js";

type Host = HTMLElement &
  Pick<PlayoutElement, "attempt" | "requestUpdate"> & { src: string; readonly: boolean };

/** Where a file came from, for a format that refers to other files. */
export interface Origin {
  url?: string;
  /** All the files that were chosen or dropped together. */
  files: File[];
}

export class FileInput<Values extends object> {
  /** While the file at `src` is yet to come. */
  arrival: Promise<unknown> | undefined;
  #src = "";
  #request: AbortController | undefined;
  /** Takes back what the file at `src` has set. */
  #unload: (() => void) | undefined;

  /** `kind` is such as "a map". `read` gives the properties that a file stands for, and `take` applies a visitor's. */
  constructor(
    private readonly host: Host & Values,
    private readonly kind: string,
    private readonly read: (file: File, origin: Origin) => Promise<Values>,
    private readonly take: (values: Values) => void,
  ) {
    const outline = (on: boolean): unknown => host.toggleAttribute("data-dropping", on);
    host.addEventListener("dragover", (event) => {
      if (host.readonly || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      outline(true);
    });
    host.addEventListener("dragleave", () => outline(false));
    host.addEventListener("drop", (event) => {
      outline(false);
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0 || host.readonly) return;
      event.preventDefault();
      this.#open(files);
    });
  }

  /** Follows the host's `src`, and returns whether its file is yet to come. `src` then changes again. */
  awaitsSrc(): boolean {
    const { host } = this;
    if (host.src !== this.#src) {
      this.arrival = void this.#request?.abort();
      this.#unload = void this.#unload?.();
      this.#src = host.src;
      const loading = host.src ? this.#fetch(String(host.src)) : undefined;
      this.arrival = loading?.catch(() => {});
      host.attempt("src", () => loading);
    }
    return this.arrival !== undefined;
  }

  /** A reader's complaint about line 1 would not help with a file of another kind altogether. */
  async #read(origin: Origin): Promise<Values> {
    const [file] = origin.files;
    try {
      return await this.read(file, origin);
    } catch (error) {
      const actual = await otherKindOf(file);
      throw actual ? new InputError(`${quote(file.name)} is not ${this.kind}: ${actual}`) : error;
    }
  }

  async #fetch(url: string): Promise<void> {
    const { host } = this;
    const { signal } = (this.#request = new AbortController());
    try {
      const values = await this.#read({ url, files: [await fetchFile(url, signal)] });
      signal.throwIfAborted();
      const keys = Object.keys(values) as (keyof Values)[];
      const before: Values = { ...values };
      for (const key of keys) before[key] = host[key];
      this.#unload = () =>
        keys.every((key) => host[key] === values[key]) && Object.assign(host, before);
      Object.assign(host, values);
    } catch (error) {
      throw signal.reason ?? error;
    } finally {
      if (!signal.aborted) this.arrival = void host.requestUpdate("src", undefined);
    }
  }

  #open(files: File[]): void {
    this.host.attempt("input", async () => {
      const values = await this.#read({ files });
      this.#unload = undefined;
      this.take({ ...values, src: "" });
    });
  }

  button(label: string, accept: string, multiple = false): TemplateResult {
    const choose = (): void => {
      const input = Object.assign(document.createElement("input"), {
        type: "file",
        accept,
        multiple,
      });
      input.onchange = () => input.files?.[0] && this.#open([...input.files]);
      input.click();
    };
    return button(label, choose, { icon: "open", brief: true });
  }
}

async function otherKindOf(file: File): Promise<string | undefined> {
  const start = legacyHookDecode(new Uint8Array(await file.slice(0, 1024).arrayBuffer()));
  if (/^\s*(<!--.*-->\s*)?<(!doctype html|html|head|body)\b/is.test(start))
    return "it is a web page";
  return /[^\P{Cc}\s\0]/u.test(start) ? "it is not a text file" : undefined;
}

export async function fetchFile(url: string, signal?: AbortSignal): Promise<File> {
  const refuse = (reason: string): never => {
    throw new InputError(`cannot load ${quote(url)}: ${reason}`);
  };
  const response = await fetch(url, { signal }).catch(() => refuse("the request failed"));
  if (!response.ok) refuse(`the server answered ${response.status}`);
  return new File([await response.blob()], url.replace(/[?#].*/, "").replace(/.*\//, ""));
}

/** The size is checked first, so that a wrong file of gigabytes is never read. */
export async function bytesOf(file: File, mostBytes: number): Promise<Uint8Array> {
  if (file.size <= mostBytes) return new Uint8Array(await file.arrayBuffer());
  const limit = mostBytes.toLocaleString("en-US");
  throw new InputError(`${quote(file.name)} is too large: the limit is ${limit} bytes`);
}

export function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

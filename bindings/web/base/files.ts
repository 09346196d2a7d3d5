// Files that reach an element: chosen, dropped on it, or named by its `src`.

import type { TemplateResult } from "lit";
import { InputError, quote } from "../../game/errors.js";
import { button } from "./controls.js";

export function fileButton(
  label: string,
  accept: string,
  take: (file: File) => void,
): TemplateResult {
  const choose = (): void => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept });
    input.onchange = () => input.files?.[0] && take(input.files[0]);
    input.click();
  };
  return button(label, choose, { icon: "open", brief: true });
}

/** Lets a file be dropped anywhere on the element, which is outlined while one is over it. */
export function acceptDrops(host: HTMLElement, take: (file: File) => void): void {
  const outline = (on: boolean): unknown => host.toggleAttribute("data-dropping", on);
  host.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    outline(true);
  });
  host.addEventListener("dragleave", () => outline(false));
  host.addEventListener("drop", (event) => {
    outline(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}

export async function fetchFile(url: string, signal?: AbortSignal): Promise<File> {
  const refuse = (reason: string): never => {
    signal?.throwIfAborted();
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

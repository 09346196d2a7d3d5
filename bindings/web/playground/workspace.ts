// What the user has given a tab. The typed part outlasts other tabs, a reload and Back.

import { InputError, quote } from "../../core/errors.js";
import { type FileReader, filesInMemory } from "../../core/inputs.js";
import { bytesOf } from "../base/files.js";
import type { PlaygroundGame } from "../base/playground-game.js";
import { type Box, type Draft, draftFromLink, linkOf } from "./draft.js";

const MOST_FILE_BYTES = 50_000_000;
const MOST_EARLIER = 20;
/** Marks the history's entries that this page wrote. Their links may be older than what is typed. */
const OWN_ENTRY = "playout";

interface Typed {
  draft: Draft;
  /** Code that came in a link is only text, until the user has allowed it. */
  foreign?: boolean;
  /** The set-ups that links and presets have taken the place of, the latest first. */
  earlier?: Typed[];
}

/** A browser may forbid storage, or ration changes of the address. The page works without. */
function ifAllowed<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export class Workspace {
  #typed: Typed | undefined;
  /** For each option, its files by name. */
  readonly #chosen = new Map<string, Record<string, Uint8Array>>();
  readonly #key: string;

  constructor(
    private readonly tab: string,
    private readonly usual: Draft,
    private readonly boxes: Pick<PlaygroundGame, "code" | "rules">,
  ) {
    this.#key = `playout 1 ${location.pathname} ${tab}`;
    this.#typed = ifAllowed(() => JSON.parse(sessionStorage.getItem(this.#key)!)) ?? undefined;
  }

  get draft(): Draft {
    return this.#typed?.draft ?? this.usual;
  }

  get foreign(): boolean {
    return this.#typed?.foreign ?? false;
  }

  get hasEarlier(): boolean {
    return Boolean(this.#typed?.earlier?.length);
  }

  /** For the address that the tab is opened at. */
  follow(link: URLSearchParams): void {
    const [typed, draft] = [this.#typed, draftFromLink(link, this.usual)];
    const isNew = link.size > 1 && !(typed && history.state === OWN_ENTRY);
    if (isNew && linkOf(this.tab, draft) !== linkOf(this.tab, this.draft)) {
      const isForeign = (box: Box): boolean =>
        draft[box] !== undefined && (this.foreign || draft[box] !== this.textOf(box));
      this.replace(draft, isForeign("code") || isForeign("rules"));
    } else if (typed) this.show(this.draft);
  }

  /** What was typed can be brought back by `goBack`. */
  replace(draft: Draft, foreign = this.foreign): void {
    if (linkOf(this.tab, draft) === linkOf(this.tab, this.draft)) return;
    const { earlier = [], ...current } = this.#typed ?? { draft };
    const kept = this.#typed ? [current, ...earlier].slice(0, MOST_EARLIER) : [];
    this.#keep({ draft, foreign, earlier: kept });
  }

  edit(change: Partial<Draft>): void {
    this.#keep({ ...this.#typed, draft: { ...this.draft, ...change } });
  }

  trust(): void {
    this.#keep({ ...this.#typed, draft: this.draft, foreign: false });
  }

  /** Goes round the earlier set-ups, and so comes back to this one. */
  goBack(): void {
    const { earlier: [previous, ...rest] = [], ...current } = this.#typed!;
    this.#keep({ ...previous, earlier: [...rest, current] });
  }

  #keep(typed: Typed): void {
    this.#typed = typed;
    ifAllowed(() => sessionStorage.setItem(this.#key, JSON.stringify(typed)));
    this.show(typed.draft);
  }

  /** Puts a set-up in the address bar, unless that is another tab's by now. Returns its link. */
  show(draft: Draft): string {
    const link = new URL(linkOf(this.tab, draft), location.href).href;
    const open = new URLSearchParams(location.hash.slice(1)).get("tab")?.toLowerCase() ?? this.tab;
    if (open === this.tab) ifAllowed(() => history.replaceState(OWN_ENTRY, "", link));
    return link;
  }

  textOf(box: Box): string | undefined {
    return this.boxes[box] && (this.draft[box] ?? this.boxes[box].text);
  }

  get files(): Record<string, Uint8Array> {
    return Object.assign(Object.create(null), ...this.#chosen.values());
  }

  /** Gives an option these files, in place of those that it had. */
  async choose(option: string, files: File[]): Promise<void> {
    const contents = await Promise.all(files.map((file) => bytesOf(file, MOST_FILE_BYTES)));
    this.#chosen.delete(option);
    const [others, own] = [this.files, Object.create(null)];
    for (const [i, file] of files.entries()) {
      const given = file.name.replaceAll("|", "-");
      let name = given;
      for (let n = 2; name in own || name in others; n++)
        name = given.replace(/(\.\w+)?$/, `-${n}$1`);
      own[name] = contents[i];
    }
    this.#chosen.set(option, own);
    this.edit({ options: { ...this.draft.options, [option]: Object.keys(own).join("|") } });
  }

  /** Reads the compiled code, and the chosen files as they are now. */
  reader(code: Record<string, string>): FileReader {
    return filesInMemory({ ...this.files, ...code }, (name) => {
      throw new InputError(
        `${quote(name)} is not here: files are not kept in a link or over a reload, so choose it again`,
      );
    });
  }
}

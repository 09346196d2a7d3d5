// Reads the element's attributes that name code, players and moves.

import { findName, InputError, quote, within } from "../../core/errors.js";
import { isRecord, parsePairs, type Settings } from "../../core/values.js";
import { bytesOf, fetchFile } from "../base/files.js";
import type { Code } from "./code.js";
import type { About, GameSetup, Thinker } from "./tasks.js";
import type { Members } from "./types.js";

export const PERSON = "person";
const MOST_BYTES = 64_000_000;
const WASM_START = "0,97,115,109";

async function fetchCode(url: string): Promise<Code> {
  const bytes = await bytesOf(await fetchFile(url), MOST_BYTES);
  const content =
    `${bytes.subarray(0, 4)}` === WASM_START ? bytes : new TextDecoder().decode(bytes);
  return { name: url, content, base: new URL(url, document.baseURI).href };
}

/** A file that `files` lacks is fetched. */
const codeOf = async (name: string, { files }: Members): Promise<Code> =>
  files && Object.hasOwn(files, name)
    ? { name, content: files[name], base: document.baseURI }
    : fetchCode(name);

export async function rulesOf(element: Members): Promise<GameSetup["rules"]> {
  const { rules, src } = element;
  const name = "the game";
  const view = element.view ? await codeOf(String(element.view), element) : undefined;
  if (rules === "") return { ...(await codeOf(String(src), element)), view };
  const content = rules instanceof ArrayBuffer ? new Uint8Array(rules) : rules;
  const isCode = typeof content === "string" || content instanceof Uint8Array;
  return isCode
    ? { name, content, base: document.baseURI, view }
    : { name, definition: content, view };
}

export function optionsOf({ options }: Members): Settings {
  if (isRecord(options)) return { ...options };
  return Object.fromEntries(
    within("options", () =>
      parsePairs(
        String(options)
          .replace(/\s*([,=])\s*/g, "$1")
          .trim(),
      ),
    ),
  );
}

export function movesOf({ replay }: Members): unknown[] {
  let moves: unknown = replay;
  try {
    if (typeof replay === "string") moves = JSON.parse(replay || "[]");
  } catch {
    // It is refused below.
  }
  if (Array.isArray(moves)) return moves;
  throw new InputError(`replay must be a list of moves, such as [3, 4], not ${quote(replay)}`);
}

/** The module that an agent names, if it names one. */
const moduleIn = (spec: string): string | undefined => /^[^=]*?\.m?[jt]s(?=:|$)/i.exec(spec)?.[0];

export async function thinkerOf(spec: string, element: Members): Promise<Thinker> {
  const module = moduleIn(spec);
  return { spec, code: module ? await codeOf(module, element) : undefined };
}

/** Spaces separate agents, except within one's parameters. */
const wordsOf = (text: unknown): string[] =>
  String(text)
    .replace(/\s*([:,=])\s*/g, "$1")
    .match(/\S+/g) ?? [];

/** For each seat an agent, or nothing for a person. In a replay they are only names. */
export function playersOf(
  element: Members,
  { seats, agents, canSearch }: About,
): (string | undefined)[] {
  const { readonly, replay } = element;
  const [given, others] = [wordsOf(element.players), wordsOf(element.agent)];
  if (given.length > seats) {
    throw new InputError(`players names ${given.length} seats, and the game has ${seats}`);
  }
  if (readonly && replay) {
    return Array.from({ length: seats }, (_, seat) => given[seat] ?? `Player ${seat + 1}`);
  }
  if (given.length === 0 && !readonly) given.push(PERSON);
  if (others.length === 0) others.push(canSearch ? "mcts" : agents[0]);
  return Array.from({ length: seats }, (_, seat) => {
    const spec = given[seat] ?? others[(seat - given.length) % others.length];
    if (moduleIn(spec)) return spec;
    const [name, ...rest] = spec.split(":");
    const found = findName("agent", name, [PERSON, ...agents]);
    return found === PERSON ? undefined : [found, ...rest].join(":");
  });
}

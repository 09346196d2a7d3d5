// Reads Science Birds files. Most are not well-formed XML, so nesting is ignored; but whatever
// could make a level smaller than its author meant is an error.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Parser } from "htmlparser2";
import { findName, InputError, quote, within } from "../../../core/errors.js";
import { BIRDS, BLOCKS, MATERIALS, PIGS } from "../rules/catalogue.js";
import type { Bird, LevelData, Pose } from "../types.js";
import { misspellingsIn } from "./misspellings.js";
import { refusePiles } from "./overlaps.js";

const MAX_LENGTH = 5_000_000;
const MAX_OBJECTS = 5000;
const MAX_BIRDS = 100;
const MAX_COORDINATE = 1000;
const MAX_WARNINGS = 10;
const NO_LEVEL = "not a level file: it has no <Level>";

/** An element that names such a type belongs to the level, whatever its tag has been mistyped as. */
const TYPES = Object.keys({ ...BIRDS, ...BLOCKS, ...PIGS, TNT: true, Platform: true });
const isOurs = (type = ""): boolean =>
  TYPES.some((ours) => ours.toLowerCase() === type.toLowerCase());

type Attributes = Partial<Record<string, string>>;

const keysOf = <Key extends string>(record: Record<Key, unknown>): Key[] =>
  Object.keys(record) as Key[];

function numberIn(
  attributes: Attributes,
  name: string,
  fallback?: number,
  most = MAX_COORDINATE,
): number {
  const text = attributes[name.toLowerCase()]?.trim();
  if (text === undefined && fallback !== undefined) return fallback;
  if (text === undefined) throw new InputError(`${name} is missing`);
  const value = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(text)
    ? +text.replace(",", ".")
    : NaN;
  if (Number.isNaN(value)) throw new InputError(`${name} must be a number, not ${quote(text)}`);
  if (Math.abs(value) > most)
    throw new InputError(`${name} must be within ±${most}, not ${quote(text)}`);
  return value + 0;
}

function nameIn<Name extends string>(
  attributes: Attributes,
  key: string,
  names: Record<Name, unknown>,
): Name {
  if (attributes[key] === undefined) throw new InputError(`${key} is missing`);
  return findName(key, attributes[key], keysOf(names));
}

function poseIn(attributes: Attributes): Pose {
  const [x, y] = [numberIn(attributes, "x"), numberIn(attributes, "y")];
  return { x, y, rotation: numberIn(attributes, "rotation", 0, 1e6) };
}

function readElement(level: LevelData, tag: string, attributes: Attributes): void {
  if (tag === "level") {
    level.width = numberIn(attributes, "width", 1, 100);
    if (level.width <= 0) throw new InputError(`width must be above 0, not ${level.width}`);
  } else if (tag === "slingshot") {
    level.slingshot = { x: numberIn(attributes, "x"), y: numberIn(attributes, "y") };
  } else if (tag === "stars") {
    const [two, three] = ["two", "three"].map((name) => numberIn(attributes, name, undefined, 1e9));
    if (two > three) throw new InputError("two stars cannot need more than three");
    level.stars = { two, three };
  } else if (tag === "bird") {
    level.birds.push(nameIn(attributes, "type", BIRDS));
  } else if (tag === "block") {
    const [type, material] = [
      nameIn(attributes, "type", BLOCKS),
      nameIn(attributes, "material", MATERIALS),
    ];
    level.pieces.push({ type, material, ...poseIn(attributes) });
  } else if (tag === "pig") {
    level.pieces.push({ type: nameIn(attributes, "type", PIGS), ...poseIn(attributes) });
  } else if (tag === "tnt") {
    if (attributes.type) nameIn(attributes, "type", { TNT: true });
    level.pieces.push({ type: "TNT", ...poseIn(attributes) });
  } else if (tag === "platform") {
    if (attributes.type) nameIn(attributes, "type", { Platform: true });
    const [scaleX, scaleY] = ["scaleX", "scaleY"].map((name) =>
      Math.abs(numberIn(attributes, name, 1)),
    );
    level.platforms.push({ ...poseIn(attributes), scaleX, scaleY });
  } else if (
    Object.values(attributes).some(isOurs) ||
    ("material" in attributes && "x" in attributes)
  ) {
    throw new InputError("this looks like an object, but is no Bird, Block, Pig, TNT or Platform");
  }
  if (level.birds.length > MAX_BIRDS)
    throw new InputError(`a level has at most ${MAX_BIRDS} birds`);
  if (level.pieces.length + level.platforms.length > MAX_OBJECTS) {
    throw new InputError(`a level has at most ${MAX_OBJECTS} objects`);
  }
}

function redBirds(amount: string): Bird[] {
  if (/^\s*\d+\s*$/.test(amount) && +amount <= MAX_BIRDS)
    return Array<Bird>(+amount).fill("BirdRed");
  throw new InputError(`must be a whole number up to ${MAX_BIRDS}, not ${quote(amount)}`);
}

/** `warn` is told of what looks misspelt: once for each name, at its first line. */
export function readXml(source: string | Uint8Array, warn?: (message: string) => void): LevelData {
  if (typeof source !== "string" && !ArrayBuffer.isView(source)) {
    throw new InputError(`a level is a string or bytes of XML, not ${quote(source)}`);
  }
  if (source.length > MAX_LENGTH) throw new InputError("a level file is at most 5 MB");
  // The declaration's encoding is nearly always wrong, so only the bytes are trusted.
  const text = typeof source === "string" ? source : legacyHookDecode(source);
  if (!/<level\b/i.test(text)) throw new InputError(NO_LEVEL);
  const level: LevelData = {
    width: 1,
    slingshot: { x: -8, y: -2.5 },
    birds: [],
    pieces: [],
    platforms: [],
  };
  const lineAt = (index: number): number => text.slice(0, index).split(/\r\n?|\n/).length;
  const placeOf = (tag: string): string =>
    `line ${lineAt(parser.startIndex + 1)}, <${tag.slice(0, 30)}>`;
  const warned = new Set<string>();
  const warnOfMisspellings = (tag: string, attributes: Attributes): void => {
    for (const message of misspellingsIn(tag, Object.keys(attributes))) {
      if (warned.has(message) || warned.size >= MAX_WARNINGS) continue;
      warned.add(message);
      warn?.(`${placeOf(tag)}: ${message}`);
    }
  };
  const at = (tag: string, action: () => void): void => {
    try {
      action();
    } catch (error) {
      within(placeOf(tag), () => {
        throw error;
      });
    }
  };
  let [levels, tags, closed, current] = [0, 0, false, ""];

  // The parser skips malformed tags, so the text between tags is searched for them.
  let searched = 0;
  const searchUpTo = (start: number, end: number): void => {
    const stray = text.slice(searched, start).search(/\b(type|y)\s*=\s*["']/i);
    if (stray >= 0) {
      throw new InputError(
        `line ${lineAt(searched + stray)}: a tag's opening < or its name is spoilt`,
      );
    }
    searched = end;
  };

  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        searchUpTo(parser.startIndex, parser.endIndex);
        at(tag, () => {
          current = tag;
          if (++tags > 4 * MAX_OBJECTS) throw new InputError("the file has too many elements");
          if (current === "level" && ++levels > 1) throw new InputError("a file holds one level");
          if (/[<="']/.test(tag)) throw new InputError("a space is missing after the tag's name");
          if (Object.entries(attributes).join().includes("<")) {
            throw new InputError("a quote or the closing > is missing");
          }
          readElement(level, current, attributes);
          warnOfMisspellings(tag, attributes);
        });
      },
      oncomment: () => searchUpTo(parser.startIndex, parser.endIndex),
      ontext: (content) =>
        at(current, () => {
          if (current === "birdsamount" && content.trim()) level.birds = redBirds(content);
        }),
      onclosetag(tag, implied) {
        closed ||= tag === "level" && !implied;
        current = "";
      },
    },
    { xmlMode: true, lowerCaseAttributeNames: true, lowerCaseTags: true },
  );
  parser.end(text);

  if (levels === 0) throw new InputError(NO_LEVEL);
  if (!closed)
    throw new InputError(`line ${lineAt(text.length)}: the file is cut short before </Level>`);
  searchUpTo(text.length, text.length);
  refusePiles(level);
  return level;
}

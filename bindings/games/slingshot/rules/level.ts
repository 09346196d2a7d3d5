import { isBlock, isPig } from "./catalogue.js";
import { readXml } from "../formats/read-xml.js";
import type { Bird, LevelData, Piece, Platform, Point } from "../types.js";

function tag(name: string, attributes: object): string {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${name} ${pairs.map(([key, value]) => `${key}="${value}"`).join(" ")} />`;
}

function pieceTag(piece: Piece): string {
  const { type, material, x, y, rotation } = piece;
  const name = isBlock(piece) ? "Block" : isPig(piece) ? "Pig" : "TNT";
  return tag(name, { type, material, x, y, rotation });
}

/** A Science Birds level. */
export class Level implements LevelData {
  readonly width: number;
  readonly slingshot: Point;
  readonly birds: Bird[];
  readonly pieces: Piece[];
  readonly platforms: Platform[];
  readonly stars?: { two: number; three: number };
  readonly #warnings: string[];

  private constructor(data: LevelData, warnings: string[]) {
    this.width = data.width;
    this.slingshot = data.slingshot;
    this.birds = data.birds;
    this.pieces = data.pieces;
    this.platforms = data.platforms;
    this.stars = data.stars;
    this.#warnings = warnings;
  }

  /** Pass a file's bytes if you have them: some files are UTF-16. */
  static parse(xml: string | Uint8Array): Level {
    const warnings: string[] = [];
    return new Level(
      readXml(xml, (message) => warnings.push(message)),
      warnings,
    );
  }

  /** What was ignored in the file, but looks like a misspelling. */
  get warnings(): string[] {
    return [...this.#warnings];
  }

  toXml(): string {
    return writeXml(this);
  }
}

/** Well-formed, and with the elements that both editions of the game expect. */
export function writeXml({ width, slingshot, birds, pieces, platforms, stars }: LevelData): string {
  const group = (name: string, lines: string[]): string[] => [
    `<${name}>`,
    ...lines.map((line) => `  ${line}`),
    `</${name}>`,
  ];
  const lines = [
    tag("Camera", { x: 0, y: 2, minWidth: 20, maxWidth: 30 }),
    tag("Score", { highScore: 0 }),
    ...group(
      "Birds",
      birds.map((type) => tag("Bird", { type })),
    ),
    tag("Slingshot", slingshot),
    ...group("GameObjects", [
      ...pieces.map(pieceTag),
      ...platforms.map((platform) => tag("Platform", { type: "Platform", ...platform })),
    ]),
    ...(stars ? [tag("Stars", stars)] : []),
  ];
  const body = lines.map((line) => `  ${line}\n`).join("");
  return `<?xml version="1.0" encoding="utf-8"?>\n<Level width="${width}">\n${body}</Level>\n`;
}

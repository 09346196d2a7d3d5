// A game's picture as text, for a game that has no `show`, or may not use it yet.

import type { Scene, ScenePart, Spot } from "./scene.js";
import { nameOfMove } from "./wording.js";

const PIECES = "XOABCDEF";

const markOf = ({ text, piece, fill }: Spot, empty: string): string =>
  text ||
  (piece === undefined ? (fill === undefined ? empty : "#") : PIECES[piece % PIECES.length]);

function partText(part: ScenePart, moveOf: (spot: Spot) => string | undefined): string {
  switch (part.kind) {
    case "text":
    case "plain":
      return part.text;
    case "figures":
      return part.figures.map((figure) => figure.join(": ")).join(", ");
    case "shapes":
      return "";
    case "buttons":
      return part.spots
        .flatMap((spot) => (moveOf(spot) && spot.text ? `${moveOf(spot)}: ${spot.text}` : []))
        .join(", ");
    case "cards": {
      const cards = part.spots.map(
        (spot) => `[${markOf(spot, "?")}${spot.note ? `, ${spot.note}` : ""}]`,
      );
      return `${part.label ? `${part.label}: ` : ""}${cards.join(" ")}`;
    }
    case "grid": {
      const rows = part.rows.map((row) => row.map((spot) => markOf(spot, ".")));
      const width = Math.max(...rows.flat().map(({ length }) => length));
      return rows.map((row) => row.map((mark) => mark.padStart(width)).join(" ")).join("\n");
    }
  }
}

export function sceneText({ parts, paths }: Scene, legal: unknown[]): string {
  function moveOf({ id }: Spot): string | undefined {
    const path = paths.find(({ ids }) => ids[0] === id);
    return path && nameOfMove(legal[path.move]);
  }
  return parts
    .map((part) => partText(part, moveOf))
    .filter(Boolean)
    .join("\n");
}

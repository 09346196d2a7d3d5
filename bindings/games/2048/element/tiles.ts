// Tiles that keep their identity from move to move, so that they can be seen to slide.

import type { Move, ReadonlyBoard } from "../rules/board.js";

export interface Tile {
  id: number;
  value: number;
  row: number;
  column: number;
  /** A "spent" tile slides under the one that it merged into, and is gone after the next move. */
  state: "still" | "new" | "merged" | "spent";
}

type Cell = Pick<Tile, "row" | "column">;

let lastId = 0;

export function stillTiles(board: ReadonlyBoard): Tile[] {
  return board.flatMap((values, row) =>
    values.flatMap((value, column): Tile[] =>
      value ? [{ id: ++lastId, value, row, column, state: "still" }] : [],
    ),
  );
}

/** The cells of each row or column, beginning at the edge that the move heads for. */
function linesOf(board: ReadonlyBoard, move: Move): Cell[][] {
  const rows = board.map((values, row) => values.map((_, column) => ({ row, column })));
  const sideways = move === "left" || move === "right";
  const lines = sideways ? rows : rows[0].map((_, column) => rows.map((row) => row[column]));
  return move === "left" || move === "up" ? lines : lines.map((line) => line.toReversed());
}

/**
 * Matches the tiles to the board that the engine made of them, so the rules are not written again:
 * along a line, a cell takes the next tile if that has its value, and else the next two.
 */
export function slidTiles(before: Tile[], move: Move, after: ReadonlyBoard): Tile[] {
  const tileAt = ({ row, column }: Cell): Tile[] =>
    before.filter((tile) => tile.state !== "spent" && tile.row === row && tile.column === column);
  const tiles = linesOf(after, move).flatMap((line) => {
    const waiting = line.flatMap(tileAt);
    return line.flatMap((cell): Tile[] => {
      const value = after[cell.row][cell.column];
      if (value === 0) return [];
      if (waiting[0]?.value === value) return [{ ...waiting.shift()!, ...cell, state: "still" }];
      const spent = waiting
        .splice(0, 2)
        .map((tile): Tile => ({ ...tile, ...cell, state: "spent" }));
      return [...spent, { id: ++lastId, value, ...cell, state: spent.length ? "merged" : "new" }];
    });
  });
  // A node that changes its place among its siblings would lose its transition.
  return tiles.toSorted((a, b) => a.id - b.id);
}

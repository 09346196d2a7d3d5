// Maps and paths as text: for the terminal, and in the assignment's output files.

import { CELLS, dangerAt, formatCell, JACK, NAMES, type PirateMap, SIDE } from "../rules/map.js";

/** Each in ASCII and in emoji. */
const SYMBOLS = {
  jack: ["J", "👨"],
  davy: ["D", "💀"],
  kraken: ["K", "🐙"],
  rock: ["R", "🗿"],
  tortuga: ["T", "🏝️"],
  chest: ["I", "💰"],
  zone: ["!", "🟥"],
  free: ["-", "⬛"],
  visited: ["*", "🟩"],
  twice: ["o", "🟢"],
};

const HEADER = "  0 1 2 3 4 5 6 7 8";

function grid(symbolAt: (cell: number) => string, gap: string): string[] {
  return CELLS.slice(0, SIDE).map(
    (row) =>
      `${row} ${CELLS.slice(row * SIDE, (row + 1) * SIDE)
        .map(symbolAt)
        .join(gap)}`,
  );
}

function kindAt(map: PirateMap, path: readonly number[], cell: number): keyof typeof SYMBOLS {
  const visits = path.filter((visited) => visited === cell).length;
  if (visits > 1) return "twice";
  if (cell === JACK) return "jack";
  if (cell === map.chest) return "chest";
  if (cell === map.tortuga) return "tortuga";
  if (visits === 1) return "visited";
  const object = (["davy", "kraken", "rock"] as const).find((name) => map[name] === cell);
  return object ?? (dangerAt(map, cell) ? "zone" : "free");
}

export function drawText(map: PirateMap, path: readonly number[], emoji = false): string {
  const rows = grid((cell) => SYMBOLS[kindAt(map, path, cell)][Number(emoji)], emoji ? "" : " ");
  return [HEADER, ...rows].join("\n");
}

export function legend(emoji: boolean): string {
  const labels = ["Jack", "Davy Jones", "Kraken", "Rock", "Tortuga", "Chest"];
  labels.push("danger zone", "free", "visited", "visited twice");
  const entries = Object.values(SYMBOLS).map((pair, i) => `${pair[Number(emoji)]} ${labels[i]}`);
  return [entries.slice(0, 6), entries.slice(6)].map((line) => line.join("  ")).join("\n");
}

export function describeLoss(map: PirateMap): string {
  const danger = dangerAt(map, JACK);
  return danger ? `Jack starts in the danger zone of ${NAMES[danger]}` : "every way is blocked";
}

/** Three decimals as in the assignment, and more only where those would all be zero. */
export function formatMilliseconds(nanoseconds: number): string {
  return `${(nanoseconds / 1e6).toFixed(nanoseconds >= 1000 ? 3 : 5)} ms`;
}

export function outputFile(path: readonly number[], nanoseconds: number): string {
  if (path.length === 0) return "Lose\n";
  const rule = "-".repeat(HEADER.length);
  const rows = grid((cell) => (path.includes(cell) ? "*" : "-"), " ");
  const cells = path.map(formatCell).join(" ");
  const lines = ["Win", path.length - 1, cells, rule, HEADER, ...rows, rule];
  return `${lines.join("\n")}\n${formatMilliseconds(nanoseconds)}\n`;
}

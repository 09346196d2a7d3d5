// Maps and paths as text.

import { CELLS, dangerAt, JACK, NAMES, type PirateMap, SIDE } from "../rules/map.js";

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

/** The columns' numbers, and then each row after its own. */
export function gridLines(symbolAt: (cell: number) => string, gap: string): string[] {
  const numbers = CELLS.slice(0, SIDE);
  const rowAt = (row: number): string[] => numbers.map((column) => symbolAt(row * SIDE + column));
  return [`  ${numbers.join(" ")}`, ...numbers.map((row) => `${row} ${rowAt(row).join(gap)}`)];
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
  const symbolAt = (cell: number): string => SYMBOLS[kindAt(map, path, cell)][Number(emoji)];
  return gridLines(symbolAt, emoji ? "" : " ").join("\n");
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

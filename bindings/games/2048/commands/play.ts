import { randomInt } from "node:crypto";
import { on } from "node:events";
import { emitKeypressEvents, type Key } from "node:readline";
import { InputError } from "../../../core/errors.js";
import { parseOptions } from "../../../core/values.js";
import { check, completeSettings } from "../../../core/settings.js";
import { seedSchema } from "../../../experiment/setup.js";
import { type Move, parseBoard } from "../rules/board.js";
import { game } from "../game.js";
import { GameState } from "../rules/state.js";
import { formatNumber, plural } from "../../../stats/format.js";

interface Flags {
  option?: string[];
  board?: string;
  seed?: string;
}

const KEYS: Partial<Record<string, Move>> = {
  up: "up",
  down: "down",
  right: "right",
  left: "left",
  w: "up",
  s: "down",
  d: "right",
  a: "left",
};

/** Backgrounds from the 256-colour palette, by log2 of the tile. All are light: the ink is black. */
const COLOURS = [250, 231, 230, 223, 216, 209, 203, 229, 228, 227, 220, 214, 153, 117, 183, 177];

function paint(board: number[][]): string {
  const width = Math.max(5, String(Math.max(...board.flat())).length) + 2;
  const coloured = process.stdout.isTTY && process.stdout.hasColors(256);
  const tile = (value: number): string => {
    const digits = String(value || "·");
    const text = digits.padStart((width + digits.length) / 2).padEnd(width);
    const colour = COLOURS[value && Math.min(Math.log2(value), COLOURS.length - 1)];
    return coloured ? `\x1b[38;5;16;48;5;${colour}m${text}\x1b[0m` : text;
  };
  return board.map((row) => row.map(tile).join(" ")).join("\n\n");
}

function show(state: GameState, seed: number): void {
  if (process.stdout.isTTY) console.clear();
  const status = `Score ${formatNumber(state.score)} in ${plural(state.moves, "move")} (seed ${seed})`;
  const prompt = state.over ? "No move is left." : "Arrow keys or W A S D move. Q quits.";
  console.log(`${status}\n\n${paint(state.board)}\n\n${prompt}`);
}

export async function play(flags: Flags): Promise<void> {
  if (flags.board !== undefined && flags.option) {
    throw new InputError("--board sets the size, so it cannot go with --option");
  }
  const size = completeSettings("option", game.options, parseOptions(flags.option));
  const seed = check("seed", seedSchema, flags.seed ?? randomInt(1e6));
  const state = new GameState(flags.board === undefined ? size : parseBoard(flags.board), seed, 0);
  show(state, seed);
  if (state.over) return;

  const { stdin } = process;
  emitKeypressEvents(stdin);
  if (stdin.isTTY) stdin.setRawMode(true);
  for await (const event of on(stdin, "keypress", { close: ["end"] })) {
    const { name = "", ctrl } = event[1] as Key;
    if (name === "q" || (ctrl && (name === "c" || name === "d"))) break;
    const move = KEYS[name];
    if (move && state.play(move)) show(state, seed);
    if (state.over) break;
  }
  if (stdin.isTTY) stdin.setRawMode(false);
  stdin.destroy();
}

// A game in the terminal: it prints each position, and reads a person's moves line by line.

import { createInterface } from "node:readline";
import type { Position } from "../../arena/viewing.js";
import type { LabelledAgent, Setup } from "../../core/game.js";
import { print, textTable, wrap } from "../../node/output.js";
import { sceneText } from "../../rules/display/scene-text.js";
import type { Frame } from "../../rules/display/viewer.js";
import {
  briefly,
  describeEnd,
  describeLast,
  nameOfMove,
  seatNames,
  valueText,
} from "../../rules/display/wording.js";
import type { ViewingThread } from "../../runner/viewing.js";

const MOST_LISTED = 60;
const MOST_HINTED = 10;

interface Table {
  setup: Setup;
  /** By seat. The person's is undefined. */
  players: (LabelledAgent | undefined)[];
  adviser?: LabelledAgent;
  thread: ViewingThread;
}

const loosely = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}.-]+/gu, " ")
    .trim();

/** Moves that are lists or objects are long to type, so they get numbers. */
function namesOf(legal: unknown[]): { typed: string[]; listed: string[] } {
  const names = legal.map(nameOfMove);
  if (legal.every((move) => typeof move !== "object")) return { typed: names, listed: names };
  return {
    typed: names.map((_, i) => `${i + 1}`),
    listed: names.map((name, i) => `${i + 1}) ${name}`),
  };
}

/** The index of the one move that `line` names exactly, in another case, or by its beginning. */
function findMove(line: string, legal: unknown[]): number | undefined {
  const { typed } = namesOf(legal);
  const tests = [
    (i: number) => typed[i] === line,
    (i: number) => loosely(nameOfMove(legal[i])) === loosely(line),
    (i: number) => /^\p{L}+$/u.test(line) && loosely(typed[i]).startsWith(loosely(line)),
  ];
  const found = tests
    .map((test) => [...legal.keys()].filter(test))
    .find(({ length }) => length > 0);
  return found?.length === 1 ? found[0] : undefined;
}

function listMoves(legal: unknown[], most = MOST_LISTED): void {
  const { listed } = namesOf(legal);
  const rest = listed.length > most ? `, and ${listed.length - most} more (type "moves")` : "";
  print(wrap(`Your moves: ${listed.slice(0, most).join(", ")}${rest}`));
}

async function hint(
  { adviser, thread }: Table,
  position: Position,
  legal: unknown[],
): Promise<void> {
  if (!adviser) return print("No agent can give a hint in this game.");
  const { move, values } = await thread.run("think", { ...position, agent: adviser, assess: true });
  const { listed } = namesOf(legal);
  const best = values.toSorted((a, b) => b.value - a.value).slice(0, MOST_HINTED);
  const rows = best.map((each) => [listed[each.move], valueText(each.value)]);
  if (rows.length > 0) print(textTable({ kind: "table", head: ["move", "value"], rows }));
  print(`${adviser.label} would play ${listed[move]}.`);
}

export async function playInTerminal(table: Table): Promise<void> {
  const { setup, players, thread } = table;
  const { options, seed, inputs, game } = setup;
  const seat = players.indexOf(undefined);
  const names = seatNames(players.map((player) => player?.label));
  const position: Position = { options, seed, inputs, episode: 0, choices: [] };
  /** The number of choices before each of the person's moves. */
  const undoPoints: number[] = [];
  const reader = createInterface({ input: process.stdin, output: process.stdout, prompt: "> " });
  const lines = reader[Symbol.asyncIterator]();
  let isOpen = true;
  reader.on("close", () => (isOpen = false));
  // At a prompt, Ctrl-C is a key and no signal.
  reader.on("SIGINT", () => (reader.close(), process.kill(process.pid, "SIGINT")));

  /** Gives false when the person leaves. */
  async function takeTurn({ legal }: Frame): Promise<boolean> {
    listMoves(legal);
    for (;;) {
      if (isOpen && process.stdin.isTTY) reader.prompt();
      const { value, done } = await lines.next();
      if (done) return false;
      const line = value.trim();
      const word = line.toLowerCase();
      const move = findMove(line, legal);
      if (move !== undefined) {
        undoPoints.push(position.choices.push(move) - 1);
        return true;
      }
      if (word === "quit") return false;
      if (word === "undo" && undoPoints.length > 0) {
        position.choices.length = undoPoints.pop()!;
        return true;
      }
      if (word === "undo") print("There is no move to take back.");
      else if (word === "hint") await hint(table, position, legal);
      else if (word === "moves") listMoves(legal, Infinity);
      else if (line)
        print(`"${line}" is not one of your moves. You can also type hint, undo or quit.`);
    }
  }

  const seating = players.length > 1 ? ` You have seat ${seat}.` : "";
  print(`${game.title}, seed ${seed}.${seating} Type a move, or hint, undo or quit.`);
  try {
    for (let length = 0; ;) {
      const frame = await thread.run("frame", { ...position, seat, isPlain: true });
      const { turn, scores, scene } = frame;
      if (frame.length > length) print(describeLast(frame, names, true));
      ({ length } = frame);
      if (turn !== null && turn !== seat) {
        position.choices.push(
          (await thread.run("think", { ...position, agent: players[turn]! })).move,
        );
        continue;
      }
      print(`\n${sceneText(scene, frame.legal)}\n`);
      if (scores) {
        const each = scores.map((score, i) => `${names[i]} ${briefly(score)}`).join(", ");
        return print(describeEnd(scores, names) + (scores.length > 1 ? ` Scores: ${each}.` : ""));
      }
      if (!(await takeTurn(frame))) return;
    }
  } finally {
    reader.close();
  }
}

// A log of games between two players, with a row for each game.

import { InputError, quote } from "../../core/errors.js";
import { rateGames, type Standings } from "../../tournament/standings.js";
import { type DecimalMark, isMissing, numberOf, outcomeOf, type Warn } from "../sheet/cells.js";
import type { Column } from "../sheet/column.js";
import type { Row } from "../sheet/csv.js";
import type { MeasureChoices } from "../columns/measure.js";
import { Meetings } from "./meetings.js";
import { allowingForSides } from "./sides.js";
import { namesIn } from "../columns/names.js";
import type { Choices } from "../columns/roles.js";
import { cellOf, keyOf, valueReader } from "../samples/samples.js";
import { columnNamed, type Sheet } from "../sheet/sheet.js";

export type Options = Choices & MeasureChoices & { decimal?: DecimalMark; fairSides?: boolean };

export interface Log {
  standings: Standings;
  /** How the results were read. */
  reading: string;
  /** Sentences for the verdict. */
  notes: string[];
}

/** Gives the first player's points, or NaN for a game without a result. */
type Points = (row: Row) => number;

const SIDE = /^(?:p|player|agent|bot|engine|team|model) ([12ab01])(?: name)?$/;
const SIDES = [
  ["white", "black"],
  ["home", "away"],
  ["first", "second"],
  ["winner", "loser"],
];
export const RESULT = /^(?:result|outcome|winner)$/;
/** Games of one seed or opening depend on each other. */
const SHARED = /^(?:seed|opening|fen)(?: \w+)?$/;
const SCORE = /\b(?:score|points|goals)\b/;

const pointsFor = (own: number, other: number, better = "higher"): number =>
  (1 + Math.sign(own - other) * (better === "higher" ? 1 : -1)) / 2;

function playersIn({ columns }: Sheet): Column[] | undefined {
  const byName = SIDES.map((sides) =>
    sides.flatMap(
      (side) => columns.find(({ words }) => words.replace(/ (?:player|team)$/, "") === side) ?? [],
    ),
  );
  const numbered = columns
    .filter(({ words }) => SIDE.test(words))
    .toSorted((a, b) => a.words.localeCompare(b.words));
  const hasResult = columns.some(({ words }) => RESULT.test(words) || SCORE.test(words));
  if (numbered.length > 2 && numbered.every((column) => !column.holdsResults)) {
    throw new InputError(
      "a log of games can have only two players: give a row for each player, as agent,game,rank",
    );
  }
  return [numbered, ...byName].find((pair) => hasResult && pair.length === 2);
}

/** The columns of the two players' scores, such as score1 and score2, or white_score and black_score. */
function scoresOf(players: Column[], { columns }: Sheet): Column[] {
  const scores = columns.filter(({ words }) => SCORE.test(words));
  return players.flatMap((player) => {
    const side = SIDE.exec(player.words)?.[1] ?? player.words.split(" ")[0];
    return scores.find(({ words }) => words.split(" ").includes(side)) ?? [];
  });
}

/** A word in place of a score loses the game. */
function byScores(own: number | string, other: number | string, better?: string): number {
  if (typeof own === "number" && typeof other === "number") return pointsFor(own, other, better);
  return pointsFor(Number(typeof own === "number"), Number(typeof other === "number"));
}

/** The first player's points for a result such as "1-0", "3:1", "1/2-1/2", "win" or "0.5". */
function pointsIn(cell: string): number | undefined {
  const parts = cell
    .replace(/1\/2|½|0,5/g, "0.5")
    .split(/\s*[-–:]\s*/)
    .map((part) => numberOf(part, "point"));
  if (parts.includes(undefined) || parts.length > 2) return outcomeOf(cell);
  if (parts.length === 2) return pointsFor(parts[0]!, parts[1]!);
  return [0, 0.5, 1].find((points) => points === parts[0]);
}

function resultReader(players: Column[], result: Column, names: Map<string, string>): Points {
  const known = new Map([...(result.counts?.keys() ?? [])].map((cell) => [cell, pointsIn(cell)]));
  const isWinner = result.words === "winner";
  return (row) => {
    const cell = row.cells[result.index] ?? "";
    const points = known.get(cell) ?? pointsIn(cell);
    if (points !== undefined && !isWinner) return points;
    const isNamed = (name: string): boolean => name.toLowerCase() === cell.toLowerCase();
    const winner = players.findIndex(
      (player) => isNamed(player.name) || isNamed(names.get(cellOf(row, player))!),
    );
    if (winner >= 0) return 1 - winner;
    if (points === 0.5) return points;
    // An empty winner could be a draw or a game that was not played.
    if (isWinner ? cell === "*" : isMissing(cell)) return NaN;
    const expected = isWinner
      ? "one of its players, or draw"
      : "a result such as 1-0, 1/2-1/2 or win";
    throw new InputError(
      `row ${row.number} has ${quote(cell)} under ${quote(result.name)}, which is not ${expected}`,
    );
  };
}

/** A log with a row for each game, such as white,black,result. Undefined for any other sheet. */
export function logOfGames(sheet: Sheet, options: Options, warn: Warn): Log | undefined {
  const players = options.agentColumn === undefined ? playersIn(sheet) : undefined;
  if (!players) return undefined;
  const [names, scores] = [namesIn(players, warn), scoresOf(players, sheet)];
  const results = sheet.columns.filter((column) => !players.includes(column));
  const result =
    options.measure === undefined
      ? (results.find(({ words }) => RESULT.test(words)) ??
        results.find(({ words }) => words === "score"))
      : columnNamed(sheet, options.measure);
  const [first, second] = players.map(({ name }) => name);
  let [pointsOf, reading]: [Points, string] = [() => 1, `${first} beats ${second}`];
  if (result) {
    if (options.better === "lower")
      throw new InputError(`--lower-is-better does not apply to ${quote(result.name)}`);
    pointsOf = resultReader(players, result, names);
    reading =
      result.words === "winner" ? `by ${result.name}` : `${result.name} is that of ${first}`;
  } else if (scores.length === 2) {
    const read = valueReader(sheet, scores, options.decimal, warn);
    pointsOf = (row) => byScores(read(row, scores[0]), read(row, scores[1]), options.better);
    reading = `the ${options.better ?? "higher"} of ${scores[0].name} and ${scores[1].name} wins`;
  } else if (players[0].words !== "winner") return undefined;

  const key =
    options.pairBy?.map((typed) => columnNamed(sheet, typed)) ??
    sheet.columns
      .filter(({ words, distinct }) => !options.unpaired && SHARED.test(words) && distinct > 1)
      .slice(0, 1);
  const meetings = new Meetings(names, options.agent);
  for (const row of sheet.rows())
    meetings.add(
      players.map((player) => cellOf(row, player)),
      pointsOf(row),
      key.length > 0 ? keyOf(row, key) : undefined,
    );
  let standings = rateGames(meetings.games());
  if (!options.fairSides && players[0].words !== "winner") {
    const rated = standings.ratings.map(({ agent }) => agent);
    standings = allowingForSides(standings, rated, meetings.bySide(rated), first);
  }
  return { standings, reading, notes: meetings.notes(key) };
}

// A long sheet whose agents play each other, read as a log of games.

import { InputError, quote } from "../../core/errors.js";
import { rateGames } from "../../tournament/standings.js";
import type { Warn } from "../sheet/cells.js";
import type { Row } from "../sheet/csv.js";
import { directionOf, holdsWins } from "../columns/measure.js";
import { OPPONENT } from "../columns/headings.js";
import { Meetings } from "./meetings.js";
import { namesIn } from "../columns/names.js";
import type { Roles } from "../columns/roles.js";
import { cellOf, keyOf, valueReader } from "../samples/samples.js";
import type { Sheet } from "../sheet/sheet.js";

import { type Log, type Options, RESULT } from "./log.js";

type Sided = [row: Row, players: string[]];

/** Each row with its agent and opponent. Undefined unless the agents play each other. */
function rivalsIn(
  sheet: Sheet,
  { agents, opponents, isExport, keys: [key] }: Roles,
): Iterable<Sided> | undefined {
  if (!agents || isExport) return undefined;
  if (opponents && OPPONENT.test(opponents.words)) {
    const [own, others] = [agents, opponents].map((column) =>
      [...namesIn([column], () => {}).values()].map((name) => name.toLowerCase()),
    );
    if (new Set(own.filter((name) => others.includes(name))).size < 2) return undefined;
    return (function* (): Generator<Sided> {
      for (const row of sheet.rows()) yield [row, [cellOf(row, agents), cellOf(row, opponents)]];
    })();
  }
  // In a league without a column of opponents, each game's ID is in two rows that follow each other.
  if (agents.distinct < 3 || !key || !/^(?:game|match)/.test(key[0].words)) return undefined;
  let [last, position] = [NaN, 0];
  for (const row of sheet.rows()) {
    if ((last === (last = keyOf(row, key))) !== (position++ % 2 === 1)) return undefined;
  }
  return (function* (): Generator<Sided> {
    let held: Row | undefined;
    for (const row of sheet.rows()) {
      const players = held && [held, row].map((each) => cellOf(each, agents));
      if (players)
        yield* [
          [held!, players],
          [row, players.toReversed()],
        ] as Sided[];
      held = held ? undefined : row;
    }
  })();
}

/** A long sheet whose agents play each other, perhaps with a row for each side of a game. Undefined for any other. */
export function logOfRivals(
  sheet: Sheet,
  roles: Roles,
  options: Options,
  warn: Warn,
): Log | undefined {
  const rows = rivalsIn(sheet, roles);
  if (!rows) return undefined;
  const {
    agents,
    opponents,
    results: [result],
    keys: [key = []],
  } = roles;
  const isOutcome =
    result.numbers === 0 ||
    [...(result.counts?.keys() ?? ["many"])].every((cell) =>
      /^(?:[01](?:[.,]0+)?|0?[.,]50*|\D*)$/.test(cell),
    );
  const better =
    options.better ??
    (holdsWins(result) || (isOutcome && RESULT.test(result.words))
      ? "higher"
      : directionOf(result.name));
  if (!better)
    throw new InputError(
      `to tell who won each game, add --higher-is-better or --lower-is-better for ${quote(result.name)}`,
    );

  const read = valueReader(sheet, [result], options.decimal, warn);
  const columns = opponents && OPPONENT.test(opponents.words) ? [agents!, opponents] : [agents!];
  const meetings = new Meetings(namesIn(columns, warn), options.agent);
  const sign = better === "higher" ? 1 : -1;
  let position = 0;
  for (const [row, players] of rows) {
    const value = read(row, result);
    const id = key.length > 0 ? keyOf(row, key) : undefined;
    if (isOutcome)
      meetings.add(players, typeof value === "string" ? 0 : 0.5 + sign * (value - 0.5), id);
    // Without an ID, the two rows of a game follow each other.
    else
      meetings.addScore(
        players,
        typeof value === "string" ? -Infinity : sign * value,
        id ?? position++ >> 1,
      );
  }
  if (isOutcome && !options.unpaired) meetings.dropSecondRows();
  return {
    standings: rateGames(meetings.games()),
    reading: `the ${better} ${result.name} wins each game`,
    notes: meetings.notes(key),
  };
}

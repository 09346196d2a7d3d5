// A tournament as release 8d4996e stored it: a run folder for each pairing, whose rows have the mean
// scores of both agents, and the first one's score from each seat.

import { join } from "node:path";
import { joinRows } from "../core/columns.js";
import { InputError } from "../core/errors.js";
import { OPPONENT_SCORE, seatColumns } from "../core/sides.js";
import type { Columns } from "../core/types.js";
import type { Study } from "../report/study.js";
import { plural } from "../stats/format.js";
import { Meeting, type Results } from "../tournament/meeting.js";
import { Ladder, type Standings } from "../tournament/standings.js";
import { crossTable, crossTableNote, isRated, ratingsChart } from "../tournament/study.js";
import { isFinished, openRun } from "./open.js";
import { storedRows } from "./read.js";

type Numbers = Record<string, Float64Array>;

const totalIn = ({ score, [OPPONENT_SCORE]: other }: Numbers, seats: number, row: number): number =>
  score[row] + (seats - 1) * other[row];

/** A seat has won if it scored more than its even share. That holds where the scores have a constant sum. */
function resultsIn(rows: Numbers, seats: number, isFirst: boolean): Results {
  const count = (sign: number): Float64Array =>
    rows.score.map((_, row) => {
      const even = totalIn(rows, seats, row) / seats;
      const signs = seatColumns(seats).map((name) =>
        Math.sign(Math.round(1e9 * (rows[name][row] - even))),
      );
      return signs.filter((each) => each === (isFirst ? sign : -sign)).length;
    });
  const scores: Results["scores"] = [rows.score, rows[OPPONENT_SCORE]];
  return {
    wins: count(1),
    draws: count(0),
    losses: count(-1),
    scores: isFirst ? scores : [scores[1], scores[0]],
  };
}

export async function readOldTournament(
  folder: string,
  names: string[],
): Promise<{ title: string; description: string; standings: Standings }> {
  const meetings = new Map<string, Meeting>();
  const [totals, values] = [new Set<string>(), new Set<number>()];
  let title = "";
  for (const name of names) {
    const run = await openRun(join(folder, name));
    const { game, agents, opponents } = run.setup;
    const parts: Columns[] = [];
    const range = { start: 0, end: run.setup.episodes };
    if (!isFinished(run)) {
      throw new InputError(
        `${folder} is unfinished, and its rules are version ${game.rules}, which this playout cannot play. Its runs can be exported, such as ${join(folder, name)}`,
      );
    }
    for await (const { columns } of storedRows(run, agents[0], range)) parts.push(columns);
    const rows = joinRows(parts) as Numbers;
    const [first, second] = [agents[0].label, opponents![0].label].sort();
    const key = `${first}\n${second}`;
    if (!meetings.has(key)) meetings.set(key, new Meeting(first, second));
    meetings.get(key)!.add(resultsIn(rows, game.seats!, first === agents[0].label));
    for (const row of rows.score.keys()) totals.add(totalIn(rows, game.seats!, row).toFixed(6));
    for (const column of seatColumns(game.seats!))
      for (const value of rows[column]) values.add(value);
    title = game.title;
  }

  const standings = new Ladder([...meetings.values()], "fixed").standings();
  const description = `${title}: a tournament of ${plural(standings.ratings.length, "agent")}`;
  const isWonOrLost = totals.size === 1 && values.size <= 3;
  return {
    title,
    description,
    standings: isWonOrLost ? standings : unrated(standings, [...meetings.values()]),
  };
}

/** These rows cannot rank agents by their scores, since no agent met itself. */
function unrated({ ratings }: Standings, meetings: Meeting[]): Standings {
  const order = ratings.toSorted((a, b) => b.score - a.score);
  const scoreOf = (agent: string, other: string): number | null =>
    agent === other
      ? null
      : meetings.find((each) => each.involves(agent) && each.involves(other))!.seenBy(agent).score;
  return {
    verdict:
      "This game is not simply won or lost, and an earlier release did not play the games that would rank its agents. Play the tournament again for a verdict.",
    best: null,
    comparisons: [],
    ratings: order.map((each) => ({ ...each, elo: null, low: null, high: null })),
    crossTable: order.map(({ agent }) => order.map((other) => scoreOf(agent, other.agent))),
    pairings: [],
  };
}

export async function oldTournamentStudy(folder: string, names: string[]): Promise<Study> {
  const { title, description, standings } = await readOldTournament(folder, names);
  return {
    title: `${title}: a tournament`,
    description,
    verdict: standings.verdict,
    chart: isRated(standings) ? ratingsChart(standings, standings.ratings) : undefined,
    sections: [
      { title: "Cross table", blocks: [crossTableNote(standings), crossTable(standings)] },
    ],
    command: "playout tournament FOLDER",
    method: "An earlier release played these games. The ratings fit the Bradley-Terry model.",
  };
}

// A folder's results: ranked, totalled, and as tables.

import type { Table } from "../../../core/view/sections.js";
import { formatNumber, formatProportion, plural } from "../../../stats/format.js";
import { formatShots } from "../formats/shots.js";
import type { LevelCheck } from "./check-level.js";

export interface Checked extends LevelCheck {
  file: string;
  warnings?: string[];
  /** 1 is the hardest. Levels that are equally hard share a rank. */
  difficultyRank?: number;
}

export type Result = Checked | { file: string; error: string };

export const isChecked = (result: Result): result is Checked => !("error" in result);

/** No win found is hardest, then more shots tried, more birds used, and fewer wins at random. */
const harderFirst = (a: Checked, b: Checked): number =>
  Number(a.solved) - Number(b.solved) ||
  b.shotsTried! - a.shotsTried! ||
  (b.birdsUsed ?? 0) - (a.birdsUsed ?? 0) ||
  (a.sample?.allBirds.count ?? 0) - (b.sample?.allBirds.count ?? 0);

/** Gives each level that was searched its rank, and returns them from the hardest down. */
export function rankByDifficulty(results: Result[]): Checked[] {
  const searched = results.filter(isChecked).filter(({ shotsTried }) => shotsTried);
  const ranked = searched.toSorted(harderFirst);
  for (const [i, result] of ranked.entries()) {
    const isTie = i > 0 && harderFirst(ranked[i - 1], result) === 0;
    result.difficultyRank = isTie ? ranked[i - 1].difficultyRank : i + 1;
  }
  return ranked;
}

export function difficultyTable(ranked: Checked[]): Table {
  const shares = ({ sample }: Checked): string[] =>
    sample ? [sample.firstShot, sample.allBirds].map(formatProportion) : [];
  const sampled = ranked[0]?.sample ? ["a random shot wins", "random play wins"] : [];
  return {
    kind: "table",
    head: ["level", "rank", "shots tried", "birds used", ...sampled],
    rows: ranked.map((result) => [
      result.file,
      formatNumber(result.difficultyRank),
      formatNumber(result.shotsTried),
      result.solved ? formatNumber(result.birdsUsed) : "no win",
      ...shares(result),
    ]),
  };
}

export function totals(results: Result[]): string {
  const checked = results.filter(isChecked);
  const count = (is: (result: Checked) => unknown): number => checked.filter(is).length;
  const [stand, research] = [
    count((each) => each.stable),
    count((each) => each.standsAtResearchSizes),
  ];
  const [searched, won] = [count((each) => each.shotsTried), count((each) => each.solved)];
  const unplayable = count((each) => each.solved === false && !each.shotsTried);
  const failed = results.length - checked.length;
  const stands = (levels: number): string => (levels === 1 ? "stands" : "stand");
  return [
    `Of ${plural(checked.length, "level")}, ${formatNumber(stand)} ${stands(stand)}.`,
    research > 0 &&
      `${formatNumber(research)} more ${stands(research)} only with --sizes research.`,
    searched > 0 &&
      `A win was found for ${formatNumber(won)} of ${formatNumber(searched)} searched.`,
    unplayable > 0 && `${plural(unplayable, "level")} had no pigs or no birds.`,
    failed > 0 && `${plural(failed, "file")} could not be checked.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const CSV_COLUMNS: Record<string, (result: Partial<Checked> & { error?: string }) => unknown> = {
  file: ({ file }) => file,
  error: ({ error }) => error,
  stable: ({ stable }) => stable,
  standsAtResearchSizes: ({ standsAtResearchSizes }) => standsAtResearchSizes,
  pigs: ({ pigs }) => pigs,
  blocks: ({ blocks }) => blocks,
  unsteady: ({ unsteady }) => unsteady?.length,
  solved: ({ solved }) => solved,
  difficultyRank: ({ difficultyRank }) => difficultyRank,
  shotsTried: ({ shotsTried }) => shotsTried,
  birdsUsed: ({ birdsUsed }) => birdsUsed,
  score: ({ solution }) => solution?.score,
  shots: ({ solution }) => solution && formatShots(solution.shots),
  firstShotWins: ({ sample }) => sample?.firstShot.share,
  allBirdsWin: ({ sample }) => sample?.allBirds.share,
  warnings: ({ warnings }) => warnings?.join("; "),
};

export function resultsTable(results: Result[]): Table {
  const rowOf = (result: Result): string[] =>
    Object.values(CSV_COLUMNS).map((cell) => String(cell(result) ?? ""));
  return { kind: "table", head: Object.keys(CSV_COLUMNS), rows: results.map(rowOf) };
}

// The page of `slingshot check --out`.

import { parseHTML } from "linkedom";
import type { Gallery, Section } from "../../../core/view/sections.js";
import { reportPage } from "../../../report/page.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { type Checked, difficultyTable, isChecked, type Result, totals } from "../check/results.js";
import { loadPhysics, type Physics } from "../kernel/physics.js";
import { firstState, record } from "../rules/simulation.js";
import type { LevelData, Sizes } from "../types.js";
import { describeShot } from "../view/narrate.js";
import { picture } from "../view/picture.js";

const MAX_PICTURES = 200;

const METHOD =
  "A level stands if nothing breaks, or moves past the tolerances, in ten untouched seconds. The solver stops at its first win, so a level may need fewer birds than that win uses, and finding no win is no proof that there is none.";

export interface PageInput {
  results: Result[];
  ranked: Checked[];
  levels: Map<string, LevelData>;
  sizes: Sizes;
  command: string;
}

function caption({ file, stable, standsAtResearchSizes, solved, solution }: Checked): string {
  const falls = standsAtResearchSizes ? "stands only at research sizes" : "does not stand";
  const shots = solution?.shots.map((shot, i) => `(${i + 1}) ${describeShot(shot)}`).join("; ");
  const outcome = solution
    ? ` Won with ${formatNumber(solution.score)}: ${shots}.`
    : solved === false
      ? " No win was found."
      : "";
  return `${file} ${stable ? "stands" : falls}.${outcome}`;
}

function pictures(physics: Physics, { results, ranked, levels, sizes }: PageInput): Section {
  const all = [...new Set([...ranked, ...results.filter(isChecked)])];
  const drawings = all.slice(0, MAX_PICTURES).map((result): Gallery["drawings"][number] => {
    const first = firstState(physics, levels.get(result.file)!, sizes);
    return {
      caption: caption(result),
      svg: picture(record(physics, first, result.solution?.shots ?? [])),
    };
  });
  const which = all.length > MAX_PICTURES ? `The first ${MAX_PICTURES} levels` : "Each level";
  const wins =
    ranked.length > 0 ? ", from the hardest down, with the way that each bird of its win went" : "";
  return {
    title: "The levels",
    blocks: [
      `${which} after two seconds of settling${wins}.`,
      { kind: "gallery", width: 330, drawings },
    ],
  };
}

function problems(results: Result[]): string[] {
  return results.flatMap((result) =>
    (isChecked(result) ? (result.warnings ?? []) : [result.error]).map(
      (text) => `${result.file}: ${text}`,
    ),
  );
}

export async function checkPage(input: PageInput): Promise<string> {
  const { results, ranked, sizes, command } = input;
  const sections = [
    { title: "Errors and warnings", blocks: problems(results) },
    { title: "From the hardest down", blocks: ranked.length > 0 ? [difficultyTable(ranked)] : [] },
    pictures(await loadPhysics(), input),
  ];
  const study = {
    heading: "Which levels stand, and how hard are they?",
    title: "Slingshot levels",
    description: `${plural(results.length, "file")}, at ${sizes} sizes.`,
    verdict: totals(results),
    sections,
    command,
    method: METHOD,
  };
  return reportPage(parseHTML("<html></html>").document, [study]);
}

import { parseValue } from "../../../game/settings.js";
import { BudgetError } from "../search/budget.js";
import { type Plan, planOf } from "../search/plan.js";
import { findRoute } from "../search/route.js";
import { matchesStated, queriesOf, SCENARIO_ENDING } from "../formats/scenario.js";
import type { StatedQuery } from "../formats/scenario.js";
import { formatLength } from "../view/text.js";
import type { PathOptions } from "../types.js";
import { formatNumber } from "../../../stats/format.js";
import { pathsIn } from "../../../node/files.js";
import { printJson, textTable, warn, withProgress } from "../../../node/output.js";
import { fileAt, mapBeside } from "./files.js";

interface Flags {
  map?: string;
  algorithm?: string;
  budget?: string;
  json?: boolean;
}

const COUNTS = ["queries", "optimal", "outOfBudget", "expanded", "seconds"] as const;
type Counts = Record<(typeof COUNTS)[number], number>;

const MOST_WARNINGS = 5;

const sum = (all: Counts[]): Counts =>
  Object.fromEntries(
    COUNTS.map((name) => [name, all.reduce((total, counts) => total + counts[name], 0)]),
  ) as Counts;

/** Answers a query and counts it. Returns what is wrong with the answer, if anything. */
function answer(query: StatedQuery, plan: Plan, counts: Counts): string | undefined {
  const began = performance.now();
  try {
    const route = findRoute(query.terrain, query.start, query.goal, plan);
    counts.expanded += route?.expanded ?? 0;
    if (route && matchesStated(route.length, query.stated)) return void counts.optimal++;
    const found = route ? `the shortest is ${formatLength(route.length)}` : "there is no path";
    return `the stated length is ${query.stated}, but ${found}`;
  } catch (error) {
    if (!(error instanceof BudgetError)) throw error;
    counts.outOfBudget++;
    counts.expanded += plan.budget;
    return error.message;
  } finally {
    counts.queries++;
    counts.seconds += (performance.now() - began) / 1000;
  }
}

function rowOf(name: string, { queries, optimal, expanded, seconds }: Counts): string[] {
  const figures = [queries, optimal, expanded / queries, (1e6 * seconds) / queries, seconds];
  return [name, ...figures.map(formatNumber)];
}

export async function scen(names: string[], flags: Flags): Promise<void> {
  const { algorithm, budget } = flags;
  const plan = planOf({ algorithm, budget: budget && parseValue(budget) } as PathOptions, false);
  const paths = names.flatMap((name) => pathsIn(name, SCENARIO_ENDING));
  let misses = 0;
  const files: (Counts & { file: string })[] = [];
  for (const file of paths) {
    const queries = queriesOf(fileAt(file), (map) =>
      flags.map === undefined ? mapBeside(file, map) : fileAt(flags.map),
    );
    const counts = sum([]);
    await withProgress("queries", async (onProgress) => {
      for (const query of queries) {
        const problem = answer(query, plan, counts);
        if (problem && misses++ < MOST_WARNINGS) warn(`${file}, line ${query.line}: ${problem}`);
        onProgress({ done: counts.queries, total: queries.length });
      }
    });
    files.push({ file, ...counts });
  }
  if (misses > MOST_WARNINGS) warn(`and so for ${formatNumber(misses - MOST_WARNINGS)} more`);

  const total = sum(files);
  if (flags.json) {
    const microsecondsPerQuery = (1e6 * total.seconds) / total.queries;
    return printJson({ ...total, microsecondsPerQuery, files });
  }
  const head = ["scenario", "queries", "optimal", "mean expansions", "µs a query", "seconds"];
  const rows = files.map((counts) => rowOf(counts.file, counts));
  if (files.length > 1) rows.push(rowOf("all", total));
  console.log(textTable({ kind: "table", head, rows }));
}

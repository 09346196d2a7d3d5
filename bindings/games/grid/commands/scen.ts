import { InputError } from "../../../core/errors.js";
import { parseValue } from "../../../core/values.js";
import type { Terrain } from "../kernel/terrain.js";
import { BudgetError } from "../search/budget.js";
import { type Plan, planOf } from "../search/plan.js";
import { Router } from "../search/router.js";
import { matchesStated, Queries, SCENARIO_ENDING } from "../formats/scenario.js";
import type { StatedQuery } from "../formats/scenario.js";
import { formatLength } from "../view/text.js";
import type { PathOptions } from "../types.js";
import { formatNumber } from "../../../stats/format.js";
import { pathsIn } from "../../../node/files.js";
import { print, printJson, textTable, warn, withProgress } from "../../../node/output.js";
import { fileAt, mapAt, mapBeside } from "./files.js";
import { checkPrepare, prepare } from "./prepare.js";

interface Flags {
  map?: string;
  algorithm?: string;
  budget?: string;
  prepare?: boolean;
  json?: boolean;
}

const COUNTS = [
  "queries",
  "optimal",
  "outOfBudget",
  "expanded",
  "seconds",
  "skipped",
  "secondsPreparing",
] as const;
type Counts = Record<(typeof COUNTS)[number], number>;

const MOST_WARNINGS = 5;

const sum = (all: Counts[]): Counts =>
  Object.fromEntries(
    COUNTS.map((name) => [name, all.reduce((total, counts) => total + counts[name], 0)]),
  ) as Counts;

/** Answers a query and counts it. Returns what is wrong with the answer, if anything. */
function answer(
  router: Router,
  query: StatedQuery,
  plan: Plan,
  counts: Counts,
): string | undefined {
  const began = performance.now();
  try {
    const route = router.find(query.start, query.goal, plan);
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

/** `also` are the figures that only some tables have. */
function rowOf(name: string, counts: Counts, also: (keyof Counts)[]): string[] {
  const { queries, optimal, expanded, seconds } = counts;
  const figures = [queries, optimal, expanded / queries, (1e6 * seconds) / queries, seconds];
  const all = [...figures, ...also.map((key) => counts[key])];
  return [name, ...all.map((figure) => (Number.isNaN(figure) ? "–" : formatNumber(figure)))];
}

const read = (file: string, { map: given }: Flags): Queries =>
  new Queries().add(fileAt(file), (map) =>
    given === undefined ? mapBeside(file, map) : mapAt(given, map),
  );

/** Reports a bad file, and goes on with the others. */
function readOrWarn(file: string, flags: Flags): Queries | undefined {
  try {
    return read(file, flags);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(error.message);
    process.exitCode = 2;
    return undefined;
  }
}

export async function scen(names: string[], flags: Flags): Promise<void> {
  checkPrepare(flags);
  const { algorithm, budget } = flags;
  const options = { algorithm, budget: budget && parseValue(budget), points: "turns" };
  const plan = planOf(options as PathOptions, false);
  const paths = names.flatMap((name) => pathsIn(name, SCENARIO_ENDING));
  let misses = 0;
  const files: (Counts & { file: string })[] = [];
  for (const file of paths) {
    const queries = paths.length === 1 ? read(file, flags).checked() : readOrWarn(file, flags);
    if (!queries) continue;
    for (const text of queries.notes) warn(text);
    const counts = { ...sum([]), skipped: queries.skipped };
    const routers = new Map<Terrain, Router>();
    const routerFor = ({ terrain, map }: StatedQuery): Router => {
      if (routers.has(terrain)) return routers.get(terrain)!;
      const router = new Router(terrain);
      if (flags.prepare) counts.secondsPreparing += prepare(map, router, plan);
      routers.set(terrain, router);
      return router;
    };
    await withProgress("queries", async (onProgress) => {
      for (const query of queries) {
        const problem = answer(routerFor(query), query, plan, counts);
        if (problem && misses++ < MOST_WARNINGS) warn(`${file}, line ${query.line}: ${problem}`);
        onProgress({ done: counts.queries, total: queries.length });
      }
    });
    files.push({ file, ...counts });
  }
  if (files.length === 0) throw new InputError("no scenario can be run");
  if (misses > MOST_WARNINGS) warn(`and ${formatNumber(misses - MOST_WARNINGS)} more like those`);

  const total = sum(files);
  if (flags.json) {
    const microsecondsPerQuery = (1e6 * total.seconds) / total.queries;
    return printJson({ ...total, microsecondsPerQuery, files });
  }
  const also = (["skipped", "secondsPreparing"] as const).filter((key) => total[key] > 0);
  const head = ["scenario", "queries", "optimal", "mean expansions", "µs a query", "seconds"];
  head.push(...also.map((key) => (key === "skipped" ? "cannot be run" : "seconds preparing")));
  const rows = files.map((counts) => rowOf(counts.file, counts, also));
  if (files.length > 1) rows.push(rowOf("all", total, also));
  print(textTable({ kind: "table", head, rows }));
}

// Which columns are the agents, the results and the episodes. Where the file does not show it, this asks.

import { InputError, quote } from "../../core/errors.js";
import type { Warn } from "../sheet/cells.js";
import type { Column } from "../sheet/column.js";
import { exportedColumns } from "./export.js";
import {
  AGENT,
  CLUSTERS,
  CONDITION,
  INDEX,
  KEYS,
  OPPONENT,
  SCORE,
  SUMMARY,
  TIMESTAMP,
} from "./headings.js";
import { directionOf } from "./measure.js";
import { columnNamed, type Sheet } from "../sheet/sheet.js";

export interface Choices {
  agent?: string[];
  agentColumn?: string;
  measure?: string;
  pairBy?: string[];
  unpaired?: boolean;
}

export interface Roles {
  /** Only in the long form, which has a row for each agent and episode. */
  agents?: Column;
  /** Or another condition that may differ between the agents, such as a difficulty. */
  opponents?: Column;
  /** One in the long form, and one for each agent in the wide form. */
  results: Column[];
  /** The sets of columns that may identify an episode. The likeliest comes first. */
  keys: Column[][];
  /** The file is the export of a run. */
  isExport?: boolean;
}

const named =
  (...patterns: RegExp[]) =>
  ({ words }: Column): boolean =>
    patterns.some((pattern) => pattern.test(words));
const namesOf = (columns: Column[]): string => columns.map(({ name }) => quote(name)).join(", ");
/** The column of the first list that has exactly one. */
const theOnly = (...lists: Column[][]): Column | undefined =>
  lists.find(({ length }) => length === 1)?.[0];

/** Whether rows that share this key depend on each other. Two or three tasks are taken as fixed conditions. */
export const isCluster = (column: Column): boolean =>
  named(...CLUSTERS)(column) && (column.distinct > 3 || !named(KEYS[1])(column));

function refuseSummaries({ columns, length }: Sheet): void {
  const { counts, distinct, numbers } = columns[0];
  const inColumns =
    numbers === 0 && columns.filter(named(SUMMARY)).length > 1 && !named(...KEYS)(columns[0]);
  if (distinct === length && (inColumns || (counts!.has("mean") && counts!.has("std")))) {
    throw new InputError(
      "it has summaries, not runs: give a row for each run, or hyperfine's --export-json",
    );
  }
}

function agentsIn(columns: Column[], { length }: Sheet): Column | undefined {
  const results = columns.filter(({ holdsResults }) => holdsResults);
  const hasMeasure = results.some(({ words }) => directionOf(words));
  const byName = columns.filter(
    (column) => named(AGENT)(column) && (hasMeasure || !column.holdsResults),
  );
  const grouping = columns.filter(
    ({ holdsResults, numbers, distinct, counts }) =>
      !holdsResults && numbers === 0 && distinct > 1 && distinct < length && !counts!.has(""),
  );
  const agents = theOnly(
    byName.filter(named(/^agent/)),
    byName,
    hasMeasure || results.length === 1 ? grouping : [],
  );
  if (agents || grouping.length === 0) return agents;
  throw new InputError(
    `the agents may be named in ${namesOf(grouping)}, or have a column each: say which with --agent-column, or name their columns with --agent`,
  );
}

function measureIn(columns: Column[]): Column {
  const results = columns.filter((column) => column.holdsResults && !named(INDEX)(column));
  const measure = theOnly(columns.filter(named(/^score$/)), columns.filter(named(SCORE)), results);
  if (measure) return measure;
  if (columns.length === 0) throw new InputError("there is no value to compare");
  throw new InputError(
    `name the measure with --measure: it could be any of ${namesOf(results.length > 0 ? results : columns)}`,
  );
}

/** The agents' columns in the wide form. */
function resultsIn(columns: Column[], warn: Warn): Column[] {
  const [results, labels] = [true, false].map((wanted) =>
    columns.filter(({ holdsResults }) => holdsResults === wanted),
  );
  if (results.length === 0) throw new InputError("no column holds results");
  const measure = results.length > 1 && results.find(({ words }) => directionOf(words));
  if (measure) {
    throw new InputError(
      `${quote(measure.name)} looks like a measure, but no column names the agents: say which does with --agent-column, or name their columns with --agent`,
    );
  }
  const isSorted = (column: Column): boolean =>
    column === results[0] && column.rises && column.numbers > 4 && column.distinct > 3;
  const doubtful = columns.find((column) =>
    column.holdsResults
      ? isSorted(column) || named(INDEX)(column)
      : column.numbers > 0 || (column.index > 0 && /^\d/.test(column.first)),
  );
  if (doubtful) {
    throw new InputError(
      `${quote(doubtful.name)} may not be an agent: if it identifies the rows, add --pair-by ${quote(doubtful.name)}; or name each agent's column with --agent`,
    );
  }
  const unread = labels.filter(({ index }) => index > 0);
  if (unread.length > 0) warn(`${namesOf(unread)} holds no numbers, and is left out`);
  return results;
}

export function rolesOf(sheet: Sheet, choices: Choices, warn: Warn): Roles {
  const { agent, agentColumn, measure, pairBy, unpaired } = choices;
  const find = (typed: string): Column => columnNamed(sheet, typed);
  const has = (typed?: string): Column | undefined =>
    sheet.columns.find(({ name }) => name.toLowerCase() === typed?.toLowerCase());
  const [chosen, picked] = [
    pairBy?.map(find),
    agent?.every(has) ? [...new Set(agent.map(find))] : undefined,
  ];
  if (!picked) refuseSummaries(sheet);

  const rankOf = (column: Column): number => KEYS.findIndex((pattern) => named(pattern)(column));
  const isId = (column: Column): boolean =>
    rankOf(column) >= 0 ||
    !column.name ||
    (column.index === 0 && column.countsUp && column.numbers > 4);
  const isRival = (column: Column): boolean =>
    named(OPPONENT)(column) &&
    (!column.holdsResults ||
      sheet.columns.some((other) => named(AGENT)(other) && !other.holdsResults));
  const opponents =
    sheet.columns.find(isRival) ??
    sheet.columns.find(
      (column) =>
        named(CONDITION)(column) && column.filled === sheet.length && column !== has(agentColumn),
    );
  const free = sheet.columns.filter(
    (column) =>
      column.filled > 0 &&
      !named(TIMESTAMP)(column) &&
      ![chosen, picked, opponents, has(measure)].flat().includes(column),
  );
  const rest = free.filter((column) => !isId(column));
  const agents =
    agentColumn !== undefined
      ? find(agentColumn)
      : picked
        ? undefined
        : agentsIn([...rest, has(measure) ?? []].flat(), sheet);

  // The long form's rows may also be identified by a size, and the wide form's by a first column of names.
  const others = rest.filter(
    agents ? named(INDEX) : ({ index, numbers, outcomes }) => index + numbers + outcomes === 0,
  );
  const ids = free
    .filter(isId)
    .toSorted((a, b) => rankOf(a) - rankOf(b) || a.distinct - b.distinct || 0);
  const usable = [...ids, ...others].filter(
    (column) =>
      column !== agents &&
      column.name &&
      column.distinct > 1 &&
      (!unpaired || named(...CLUSTERS)(column)),
  );
  const keys = chosen
    ? [chosen]
    : usable
        .filter((column) => column.filled >= sheet.length || named(KEYS[0], KEYS[3])(column))
        .map((column) => [column]);
  if (!agents) return { results: picked ?? resultsIn(rest, warn), keys };

  if (agents.counts?.has(agents.name))
    throw new InputError("the first row must name the columns, but it holds results");
  const own = exportedColumns(sheet, rest.some(named(SCORE)));
  const result =
    measure !== undefined
      ? find(measure)
      : (own?.measure ?? measureIn(rest.filter((column) => column !== agents)));
  if (!own) return { agents, opponents, results: [result], keys };
  // In a league's export, an episode's rows are averaged over the opponents, as the run does.
  return {
    agents,
    results: [result],
    keys: chosen || unpaired ? keys : [[own.key]],
    isExport: true,
  };
}

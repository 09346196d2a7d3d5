// Which columns of a sheet are the agents, the episodes and the results.

import { findName, InputError, quote } from "../core/errors.js";
import { isMissing, isResult } from "./cells.js";
import type { Sheet, SheetColumn } from "./sheet.js";

export interface Choices {
  agent?: string[];
  agentColumn?: string;
  measure?: string;
  pairBy?: string[];
  unpaired?: boolean;
}

export interface Roles {
  /** In the long form, with a row for each agent and episode. */
  agents?: SheetColumn;
  /** One in the long form, and one for each agent in the wide form. */
  results: SheetColumn[];
  /** The sets of columns that might name an episode, the likeliest first. */
  keys: SheetColumn[][];
  /** Pairing was asked for, by a flag or by a column of seeds or episodes. */
  mustPair: boolean;
}

const AGENT =
  /^(?:agent|bot|player|algo(?:rithm)?|model|method|policy|solver|engine|strategy|variant|config|version)s?(?: (?:name|id))?$/;
const SEED = /^(?:\w+ )?(?:seed|episode)s?(?: (?:id|no|nr|number|index))?$/;
const OTHER_KEY =
  /^(?:(?:run|trial|game|match|round|instance|problem|task|level|map|fold|case|test|row) ?)?(?:id|no|nr|number|index|unnamed 0)?$/;
const MEASURE = /\b(?:score|reward|return|result|points|value)s?\b/;
const SAMPLED_CELLS = 1000;

/** "Agent_Name" and "agentName" are both "agent name". */
export const wordsOf = (name: string): string =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();

const isNamed = (pattern: RegExp) => (column: SheetColumn) => pattern.test(wordsOf(column.name));
const namesOf = (columns: SheetColumn[]): string =>
  columns.map(({ name }) => quote(name)).join(", ");

/** A slip of the keyboard must not turn results into labels: it is reported when they are read. */
function holdsResults({ cells }: SheetColumn): boolean {
  const step = Math.ceil(cells.length / SAMPLED_CELLS);
  const sample = cells.filter((cell, i) => i % step === 0 && !isMissing(cell));
  return sample.length > 0 && 2 * sample.filter(isResult).length >= sample.length;
}

const repeats = ({ cells }: SheetColumn): boolean => new Set(cells).size < cells.length;
const countsUp = ({ cells }: SheetColumn): boolean =>
  cells.length > 4 && /^[01]$/.test(cells[0]) && cells.every((cell, i) => +cell === +cells[0] + i);

function agentColumnIn(labels: SheetColumn[], results: SheetColumn[]): SheetColumn | undefined {
  const hasMeasure = results.some(isNamed(MEASURE));
  const named = [...labels, ...(hasMeasure ? results : [])].filter(isNamed(AGENT));
  const varies = ({ cells }: SheetColumn): boolean => cells.some((cell) => cell !== cells[0]);
  const grouping = labels.filter(
    (column) => varies(column) && repeats(column) && column.cells.every(Boolean),
  );
  const exact = named.find(isNamed(/^agent/));
  if (exact || named.length === 1) return exact ?? named[0];
  if (grouping.length === 0) return undefined;
  if (grouping.length === 1 && (hasMeasure || results.length === 1)) return grouping[0];
  throw new InputError(
    `the agents may be named in ${namesOf(grouping)}, or have a column each: ` +
      "say which with --agent-column, or name their columns with --agent",
  );
}

export function rolesOf(
  { columns }: Sheet,
  choices: Choices,
  warn: (message: string) => void,
): Roles {
  const names = columns.map(({ name }) => name);
  const twice = names.find(
    (name, i) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < i,
  );
  if (twice) throw new InputError(`two columns are named ${quote(twice)}`);
  const find = (typed: string): SheetColumn =>
    columns[names.indexOf(findName("column", typed, names))];

  const chosen = choices.pairBy?.map(find);
  const seeds = columns.filter(
    (column) => isNamed(SEED)(column) && !isNamed(/^(?:per|of) /)(column),
  );
  const counters = columns.filter(
    (column, i) => isNamed(OTHER_KEY)(column) || (i === 0 && countsUp(column)),
  );
  const rest = columns.filter((column) => ![chosen ?? [], seeds, counters].flat().includes(column));
  const results = rest.filter(holdsResults);
  const labels = rest.filter((column) => !results.includes(column));
  const picksColumns = choices.agent?.every((agent) =>
    names.some((name) => wordsOf(name) === wordsOf(agent)),
  );
  const agents =
    choices.agentColumn !== undefined
      ? find(choices.agentColumn)
      : picksColumns
        ? undefined
        : agentColumnIn(labels, results);

  // In the wide form, a first column of names, such as those of test cases, names the episodes.
  const cases = !agents && labels[0] === columns[0] && results.length > 1 ? [labels[0]] : [];
  const singles = [...seeds, ...counters, ...cases].filter((column) => column !== agents);
  const guesses = [...(seeds.length > 1 ? [seeds] : []), ...singles.map((column) => [column])];
  const keys = choices.unpaired ? [] : chosen ? [chosen] : guesses;
  const mustPair = keys.length > 0 && (chosen ?? seeds).length > 0;

  if (agents && choices.measure !== undefined) {
    return { agents, results: [find(choices.measure)], keys, mustPair };
  }
  if (picksColumns && !agents)
    return { results: [...new Set(choices.agent!.map(find))], keys, mustPair };
  const candidates = results.filter((column) => column !== agents);
  const unread = labels.filter((column) => column !== agents && !cases.includes(column));
  const intended = agents && unread.find(isNamed(MEASURE));
  if (intended) return { agents, results: [intended], keys, mustPair };
  if (candidates.length === 0) {
    const example = unread.length > 0 ? `, as ${quote(unread.at(-1)!.cells[0])} is no number` : "";
    throw new InputError(`none of the columns ${namesOf(columns)} holds results${example}`);
  }
  if (!agents) {
    if (unread.length > 0) warn(`${namesOf(unread)} holds no numbers, and is left out`);
    return { results: candidates, keys, mustPair };
  }
  const measure =
    candidates.find(isNamed(/^score$/)) ?? candidates.find(isNamed(MEASURE)) ?? candidates[0];
  if (isResult(measure.name))
    throw new InputError("the first row must name the columns, but it holds results");
  if (candidates.length > 1 && !isNamed(/^score$/)(measure)) {
    const others = candidates.filter((column) => column !== measure);
    warn(
      `agents are compared by ${quote(measure.name)}; --measure chooses another: ${namesOf(others)}`,
    );
  }
  return { agents, results: [measure], keys, mustPair };
}

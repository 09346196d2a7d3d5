// A verdict on results that were made elsewhere.

import type { Findings, Measure } from "../stats/findings.js";
import { plural } from "../stats/format.js";
import { Tally } from "../stats/tally.js";
import type { Summary } from "../stats/types.js";
import { sentences } from "../stats/verdict.js";
import { POINTS } from "../tournament/meeting.js";
import type { Warn } from "./sheet/cells.js";
import { type Source, textOf } from "./sheet/csv.js";
import { designOf } from "./samples/design.js";
import { type Log, logOfGames, type Options } from "./log/log.js";
import { logOfRivals } from "./log/rivals.js";
import { type Missing, settleCells, settleRows } from "./samples/gaps.js";
import { hyperfineSamples } from "./samples/hyperfine.js";
import { holdsWins, measureOf, sharedName } from "./columns/measure.js";
import { isCluster, type Roles, rolesOf } from "./columns/roles.js";
import { refuseUnevenSeats } from "./columns/seats.js";
import { type Sample, type Samples, samplesOf } from "./samples/samples.js";
import { readSheet } from "./sheet/sheet.js";
import { withoutDirection, withoutIncomplete } from "./verdict.js";

export interface CompareOptions extends Options {
  missing?: Missing;
}

export interface Compared {
  /** How the file was understood. */
  description: string;
  /** It has no `better` if the direction is unknown. */
  measure: Measure;
  /** The most that an agent has, or for a log all the games. */
  episodes: number;
  summary: Summary;
  /** Undefined for a log of games. */
  findings?: Findings;
  paired?: boolean;
  warnings: string[];
}

type Result = Omit<Compared, "warnings">;

const REASON = "reason for the loss";
/** Episodes are counted this many at a time. */
const BATCH = 2 ** 12;

function tallied(
  samples: Sample[],
  reasons: string[],
  measure: Measure,
  paired: boolean,
): Findings {
  const agents = samples.map(({ agent }) => agent);
  const counted = { ...measure, better: measure.better ?? "higher" };
  const tally = new Tally(agents, [counted], [], { failures: [REASON], gaps: true, paired });
  for (let start = 0; samples.some(({ values }) => start < values.length); start += BATCH) {
    for (const { agent, values, faults } of samples) {
      const why = Array.from(faults.subarray(start, start + BATCH), (fault) => reasons[fault]);
      tally.add(agent, { [measure.column]: values.subarray(start, start + BATCH), [REASON]: why });
    }
  }
  return tally.findings();
}

function compareSamples(
  { samples: read, reasons }: Samples,
  roles: Omit<Roles, "results">,
  plain: Measure,
  { missing, unpaired = false }: CompareOptions,
  warn: Warn,
): Result {
  const rows = read.map((sample) => ({ ...sample, faults: sample.faults.slice() }));
  const onCells = settleCells(rows, plain, missing);
  const design = designOf(rows, roles, unpaired, warn);
  const { pairedBy, unit } = design;
  const [measure, paired] = [{ ...plain, unit }, pairedBy !== undefined];
  const { samples, incomplete, note: onRows } = settleRows(design, measure, missing);
  const findings = tallied(samples, reasons, measure, paired);
  const judged = measure.better
    ? withoutIncomplete(findings.summary, measure, incomplete)
    : withoutDirection(findings.summary, measure);
  const summary = { ...judged, verdict: sentences(judged.verdict, design.note, onCells, onRows) };
  const counts = summary.agents.map(({ episodes }) => episodes);
  const episodes = Math.max(...counts);
  const description = [
    plural(counts.length, "agent"),
    `${Math.min(...counts) < episodes ? "up to " : ""}${plural(episodes, unit ?? "episode")} each`,
    paired ? `paired by ${pairedBy}` : "not paired",
    `by ${measure.label} (${measure.better ? `${measure.better} is better` : "direction unknown"})`,
  ].join(", ");
  return { description, measure, episodes, summary, findings: { ...findings, summary }, paired };
}

function compareLog({ standings, reading, notes }: Log): Result {
  const episodes = standings.pairings.reduce(
    (sum, { wins, draws, losses }) => sum + wins + draws + losses,
    0,
  );
  return {
    description: `${plural(standings.ratings.length, "agent")}, ${plural(episodes, "game")}, ${reading}`,
    measure: POINTS,
    episodes,
    summary: { ...standings, agents: [], verdict: sentences(standings.verdict, ...notes) },
  };
}

function compareFile(source: Source, options: CompareOptions, warn: Warn): Result {
  const [start = ""] = textOf(source);
  if (/^\s*(?:\{\s*"|\[\s*[[{])/.test(start)) {
    const runs = hyperfineSamples([...textOf(source)].join(""), options.agent);
    return compareSamples(
      runs,
      { keys: [] },
      measureOf("seconds", runs.samples, options, warn),
      { unpaired: true },
      warn,
    );
  }
  const sheet = readSheet(source, warn);
  const log = logOfGames(sheet, options, warn);
  if (log) return compareLog(log);
  const roles = rolesOf(sheet, options, warn);
  if (roles.agents && !options.fairSides) refuseUnevenSeats(sheet, roles.agents);
  const rivals = logOfRivals(sheet, roles, options, warn);
  if (rivals) return compareLog(rivals);

  const read = samplesOf(sheet, roles, options, warn);
  const { agents, results, isExport } = roles;
  const isWon = results.every(holdsWins);
  const name = agents
    ? results[0].name
    : (options.measure ??
      sharedName(results) ??
      (options.time ? "time" : isWon ? "score" : "value"));
  const better = options.better ?? (isWon ? "higher" : undefined);
  const measure = measureOf(name, read.samples, { ...options, better }, warn);
  // An export states its lost episodes, so its empty cells are not held against an agent.
  if (isExport)
    return compareSamples(
      read,
      roles,
      measure,
      { ...options, missing: options.missing ?? "skip" },
      warn,
    );
  const by = (first: number): Result => {
    const moved = <Item>(list: Item[]): Item[] => [
      ...list.slice(first, first + 1),
      ...list.toSpliced(first, 1),
    ];
    const samples = read.samples.map((sample) => ({ ...sample, ids: moved(sample.ids) }));
    return compareSamples(
      { ...read, samples },
      { ...roles, keys: moved(roles.keys) },
      { ...measure, unknownTails: !measure.time },
      options,
      warn,
    );
  };
  // With seeds and instances, say, the rows depend on each other in two ways. A winner must win by both.
  const result = by(0);
  for (const [i, key] of roles.keys.entries()) {
    const other = i > 0 && result.summary.best && isCluster(key[0]) && by(i);
    if (other && other.measure.unit && other.summary.best !== result.summary.best) return other;
  }
  return result;
}

export function compareResults(source: Source, options: CompareOptions): Compared {
  const warnings = new Set<string>();
  return {
    ...compareFile(source, options, (message) => void warnings.add(message)),
    warnings: [...warnings],
  };
}

// A verdict on results that were made elsewhere.

import { InputError, quote } from "../core/errors.js";
import { method } from "../report/method.js";
import { distribution, inDetail, LEADING_AGENTS, losses, pairs } from "../report/sections.js";
import { standings, standingsChart } from "../report/sections.js";
import type { Study } from "../report/study.js";
import type { Findings, Measure } from "../stats/findings.js";
import { plural } from "../stats/format.js";
import { Tally } from "../stats/tally.js";
import type { DecimalMark } from "./cells.js";
import { type Choices, rolesOf, wordsOf } from "./roles.js";
import { type Pairing, pairingOf, type Sample, samplesOf } from "./samples.js";
import { readSheet } from "./sheet.js";

export interface CompareOptions extends Choices {
  better?: "higher" | "lower";
  time?: boolean;
  missing?: "lost" | "skip";
  decimal?: DecimalMark;
}

export interface Compared {
  measure: Measure;
  /** The columns that pair the episodes, if any do. */
  pairedBy?: string[];
  findings: Findings;
  warnings: string[];
}

const TIME =
  /\b(?:(?:run|wall|cpu)?time|duration|latency|elapsed|(?:nano|micro|milli)?seconds|secs?|[mnµu]s)\b/;
const COST = /\b(?:cost|loss|error|regret|penalty|rmse|mse|mae|expanded|expansions)s?\b/;

/** More empty cells than both of these are not taken for slips. */
const FEW_EMPTY = { count: 4, share: 0.05 };
const REASON = "reason for the loss";

type Warn = (message: string) => void;

function measureOf(name: string, samples: Sample[], options: CompareOptions, warn: Warn): Measure {
  const every = (test: (value: number) => boolean): boolean =>
    samples.every(({ values }) => values.every((value) => Number.isNaN(value) || test(value)));
  if (every(() => false)) throw new InputError(`there is no value under ${quote(name)}`);
  const isTime = options.time || TIME.test(wordsOf(name));
  const better = options.better ?? (isTime || COST.test(wordsOf(name)) ? "lower" : "higher");
  if (better === "lower" && !options.better && !options.time) {
    warn(`a lower ${quote(name)} is taken to be better; if it is not, add --higher-is-better`);
  }
  const column = name.toLowerCase();
  const measure: Measure = { column, label: column, better };
  if (isTime && better === "lower") {
    if (every((value) => value > 0))
      return { ...measure, time: true, logarithmic: true, modeDigits: 2 };
    warn("some times are zero or less, so they are compared by differences and not by ratios");
    return every((value) => value >= 0) ? { ...measure, range: [0, Infinity] } : measure;
  }
  const isOutcome = every((value) => value === 0 || value === 0.5 || value === 1);
  return isOutcome ? { ...measure, range: [0, 1] } : measure;
}

/** Empty cells of episodes for which no agent has a value are held against none. */
function forgiveUnanswered(samples: Sample[], { episodes, places }: Pairing): void {
  const answered = new Uint8Array(episodes);
  samples.forEach(({ values }, agent) =>
    values.forEach((value, i) => (answered[places[agent][i]] |= Number(!Number.isNaN(value)))),
  );
  samples.forEach(({ failures }, agent) =>
    failures.forEach((word, i) => word || answered[places[agent][i]] || failures.delete(i)),
  );
}

/** An agent that gives up on the hard episodes must not win on the easy ones. */
function emptyIsLost(samples: Sample[], { missing }: CompareOptions, warn: Warn): boolean {
  if (missing) return missing === "lost";
  const counts = samples.map(
    ({ failures }) => [...failures.values()].filter((word) => !word).length,
  );
  const many = samples.some(
    ({ values }, i) => counts[i] > Math.max(FEW_EMPTY.count, FEW_EMPTY.share * values.length),
  );
  const total = counts.reduce((sum, count) => sum + count);
  const treatment = many
    ? "counted as lost episodes; --missing skip leaves them out"
    : "left out; --missing lost counts each against its agent";
  if (total > 0)
    warn(`${plural(total, "cell")} without a value ${total === 1 ? "is" : "are"} ${treatment}`);
  return many;
}

function tallied(
  samples: Sample[],
  measure: Measure,
  pairing: Pairing | undefined,
  lost: boolean,
): Findings {
  const labels = samples.map(({ agent }) => agent);
  const options = { failures: [REASON], gaps: true, paired: pairing !== undefined };
  const tally = new Tally(labels, [measure], [], options);
  const played = samples.map(({ agent, values, failures }, index) => {
    const length = pairing?.episodes ?? values.length;
    const placeOf = (i: number): number => pairing?.places[index][i] ?? i;
    const column = new Float64Array(length).fill(NaN);
    values.forEach((value, i) => (column[placeOf(i)] = value));
    const reasons = Array<string>(length).fill("");
    failures.forEach((word, i) => (reasons[placeOf(i)] = word || (lost ? "no value" : "")));
    tally.add(agent, { [measure.column]: column, [REASON]: reasons });
    return column.reduce(
      (count, value, i) => count + Number(!Number.isNaN(value) || reasons[i] !== ""),
      0,
    );
  });
  const findings = tally.findings();
  findings.summary.agents.forEach((agent, i) => (agent.episodes = played[i]));
  return findings;
}

export function compareResults(text: string, options: CompareOptions): Compared {
  const warnings: string[] = [];
  const warn: Warn = (message) => void warnings.push(message);
  const sheet = readSheet(text, warn);
  const roles = rolesOf(sheet, options, warn);
  const samples = samplesOf(sheet, roles, options, warn);
  if (samples.some(({ agent }) => agent.includes("\uFFFD"))) {
    warn("some letters of the agents' names are lost: save the file as CSV in UTF-8");
  }
  const name = roles.agents
    ? roles.results[0].name
    : (options.measure ?? (options.time ? "time" : "score"));
  const measure = measureOf(name, samples, options, warn);
  const pairing = pairingOf(sheet, roles, samples, warn);
  if (pairing) forgiveUnanswered(samples, pairing);
  if (pairing?.places.some(({ length }) => length < pairing.episodes)) {
    warn(
      `not every agent has every ${pairing.by.join(" and ")}: each two are compared on those that both have`,
    );
  }
  const findings = tallied(samples, measure, pairing, emptyIsLost(samples, options, warn));
  return { measure, pairedBy: pairing?.by, findings, warnings };
}

export function describeCompared(source: string, { findings, pairedBy }: Compared): string {
  const { agents } = findings.summary;
  const counts = agents.map(({ episodes }) => episodes);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  const size = `${least < most ? "up to " : ""}${plural(most, "episode")} each`;
  const pairing = pairedBy ? `paired by ${pairedBy.join(" and ")}` : "not paired";
  return `${source}: ${plural(agents.length, "agent")}, ${size}, ${pairing}`;
}

export function comparedStudy(source: string, compared: Compared, command: string): Study {
  const { measure, pairedBy, findings, warnings } = compared;
  const { summary } = findings;
  const paired = pairedBy !== undefined;
  const [detail, omitted] = inDetail(findings);
  return {
    title: source,
    description: describeCompared(source, compared),
    verdict: summary.verdict,
    chart: standingsChart(summary, measure, LEADING_AGENTS).at(0),
    sections: [
      standings(summary, measure),
      { title: "How the file was read", blocks: warnings.map((warning) => `Note: ${warning}.`) },
      losses(summary),
      omitted,
      distribution(detail, measure),
      pairs(detail.summary, [measure], paired),
    ],
    command,
    method: `Each episode in the file is taken to be independent of the others. ${method(summary, [measure], paired)}`,
  };
}

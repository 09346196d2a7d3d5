// What the terminal and the report say about a tuning.

import { shellWord } from "../agents/transports/command-line.js";
import { commandFor } from "../experiment/setup.js";
import type { Block, Curves, Section, Table } from "../core/view/sections.js";
import type { Value } from "../core/types.js";
import { type Study, study } from "../report/study.js";
import { plural } from "../stats/format.js";
import { nameSome } from "../stats/verdict.js";
import { formatDomain, formatDomains } from "./domains.js";
import type { Plan } from "./plan.js";
import type { Domain } from "./space.js";
import type { Outcome } from "./tune.js";
import type { TuneResult, TuningGeneration } from "./types.js";

/** A longer search is drawn from this many of its generations. */
const DRAWN_GENERATIONS = 150;
const X_AXIS = "episodes played";

export function describeTuning({ setup }: Plan, { generations }: TuneResult): string {
  const { game, agents, opponents, seed } = setup;
  const against = opponents ? ` against ${opponents.map(({ label }) => label).join(", ")}` : "";
  const played = plural(generations.at(-1)!.episodes, "episode");
  const size = `${played} in ${plural(generations.length, "generation")}`;
  return `${game.title}: tuned ${agents[0].label}${against} over ${size}, seed ${seed}`;
}

export function valuesTable(
  { setup, domains }: Plan,
  { parameters }: Pick<TuneResult, "parameters">,
): Table {
  return {
    kind: "table",
    head: ["parameter", "start", "tuned", "searched"],
    rows: Object.entries(domains).map(([name, domain]) => [
      name,
      `${setup.agents[0].parameters[name] ?? "–"}`,
      `${parameters[name]}`,
      formatDomain(domain),
    ]),
  };
}

/** The tuned agent's label holds every value, which is too long for a sentence or a row. */
export function inBrief({ setup: { agents } }: Outcome, text: string): string {
  const [tuned, start] = agents.map(({ label }) => label);
  if (start.includes(tuned)) return text;
  return text.replaceAll(tuned, "the tuned agent").replace(/(?<=^|\. )the/g, "The");
}

export function conclusion({ result, setup }: Outcome): string {
  const opponents = setup.opponents?.map(({ label }) => label);
  if (result.improved)
    return `The gain is confirmed${opponents ? ` against ${nameSome(opponents)}` : ""}.`;
  if (result.confirmation.best === setup.agents[1].label) {
    return "Nothing was gained: the tuned values are worse, so keep the starting ones.";
  }
  return "No gain was shown, so there is no reason to leave the starting values.";
}

function thinned(generations: TuningGeneration[]): TuningGeneration[] {
  const step = Math.ceil(generations.length / DRAWN_GENERATIONS);
  return generations.filter((_, i) => (generations.length - 1 - i) % step === 0);
}

/** Without an outcome, it shows the search so far. */
export function learningCurve(
  { objective: { measure } }: Plan,
  generations: TuningGeneration[],
  outcome?: Outcome,
): Section {
  const search = thinned(generations).flatMap(({ episodes, mean }) =>
    mean === null ? [] : { series: "candidates", x: episodes, value: mean, interval: null },
  );
  // The confirmation's means are not geometric, as those of times are in the search.
  const levels = (measure.time || !outcome ? [] : outcome.setup.agents).flatMap(({ label }, i) => {
    const { agents } = outcome!.result.confirmation;
    const own = agents.find(({ agent }) => agent === label)!.measures[measure.column];
    const series = i === 0 ? "tuned values" : "starting values";
    const ends = [0, generations.at(-1)!.episodes];
    return own ? ends.map((x) => ({ series, x, value: own.mean, interval: own.interval })) : [];
  });
  const title = "Learning curve";
  const yAxis = `${measure.time ? "geometric " : ""}mean ${measure.label}`;
  const text =
    "Each dot is the mean over one generation's candidates, which are spread around the best values " +
    "and so tend to do worse than those." +
    (levels.length > 0
      ? " The levels are the confirmation's means, with their 95% intervals."
      : "");
  const chart: Curves = {
    kind: "curves",
    title,
    xAxis: X_AXIS,
    yAxis,
    points: [...search, ...levels],
  };
  return { title, blocks: search.length > 0 ? [text, chart] : [] };
}

function path(name: string, domain: Domain, steps: [episodes: number, value: Value][]): Block {
  const changes = steps.filter(([, value], i) => value !== steps[i - 1]?.[1]);
  if (changes.length === 1) return `${name} stayed at ${changes[0][1]}.`;
  if ("choices" in domain) {
    const rows = changes.map(([episodes, value]) => [`${value}`, episodes.toLocaleString("en-US")]);
    return { kind: "table", head: [name, `from this many ${X_AXIS}`], rows };
  }
  return {
    kind: "curves",
    title: `The path of ${name}`,
    xAxis: X_AXIS,
    yAxis: name,
    logarithmic: domain.log,
    points: steps.map(([x, value]) => ({ series: name, x, value: Number(value), interval: null })),
  };
}

function paths({ setup, domains }: Plan, { generations }: TuneResult): Section {
  const steps = [{ episodes: 0, parameters: setup.agents[0].parameters }, ...thinned(generations)];
  return {
    title: "Each parameter's path",
    blocks: [
      "The best values, as estimated after each generation. One that wanders may have little effect.",
      ...Object.entries(domains).map(([name, domain]) => {
        const known = steps.filter(({ parameters }) => name in parameters);
        return path(
          name,
          domain,
          known.map(({ episodes, parameters }) => [episodes, parameters[name]]),
        );
      }),
    ],
  };
}

export function tuningCommand({ setup, domains }: Plan): string {
  const named = formatDomains(domains).map((each) => ` --parameter ${shellWord(each)}`);
  return commandFor(setup).replace("playout run", "playout tune") + named.join("");
}

export async function tuningStudy(
  plan: Plan,
  outcome: Outcome,
  machines: string[],
): Promise<Study> {
  const { result, setup, findings } = outcome;
  const confirmation = await study(setup, findings, machines);
  const [standings, ...details] = confirmation.sections;
  const sections = [
    {
      title: "Tuned values",
      blocks: [
        valuesTable(plan, result),
        `${result.improved ? "To use them" : "To test them further"}: --agent ${shellWord(result.agent)}`,
        ...result.warnings.map((warning) => `Note: ${warning}.`),
      ],
    },
    learningCurve(plan, result.generations, outcome),
    paths(plan, result),
    { title: "Confirmation", blocks: [confirmation.description, ...standings.blocks] },
    ...details,
  ];
  return {
    heading: "What are the best values?",
    title: confirmation.title,
    description: describeTuning(plan, result),
    verdict: `${conclusion(outcome)} ${inBrief(outcome, confirmation.verdict)}`,
    chart: confirmation.chart,
    sections: sections.filter(({ blocks }) => blocks.length > 0),
    command: tuningCommand(plan),
    method:
      "The search is CMA-ES. The candidates of a generation met the same episodes, and no episode " +
      "served in two generations. The verdict comes from the confirmation alone, which was played " +
      `once, on seeds that the search never saw. ${confirmation.method}`,
  };
}

// How the figures were reached, in the sentences that hold for these results.

import { type Measure, worstOf } from "../stats/findings.js";
import type { Summary } from "../stats/types.js";
import { isRated } from "../tournament/study.js";

function pairing(summary: Summary, paired: boolean): string {
  const { agents, balance } = summary;
  if (balance)
    return "Each game is one sample, and the intervals of all seats and groups hold together.";
  if (isRated(summary)) {
    return (
      "Two agents are compared by their shares of the points in each episode. Ratings fit the " +
      "Bradley-Terry model, and their intervals come from its profile likelihood."
    );
  }
  if (agents.length === 1) return "";
  return paired
    ? "Agents are compared by their differences, episode by episode, on the episodes that both have."
    : "The agents share no episodes, so they are compared as independent samples, by Welch's test " +
        "or, for rates, a score test. A difference in their conditions would look like one in them.";
}

function sampling({ agents, stopped }: Summary): string {
  const plain = stopped
    ? "The run looked at its results at fixed numbers of episodes, and dropped each agent that " +
      "was shown to be worse. Its tests and intervals are sequential ones, which allow for that " +
      "looking, and so are wider than those of a run of a fixed size."
    : "Intervals of means are Student's t, lengthened on the side of a long tail, and those of " +
      "rates are Wilson's. They take the number of episodes to have been chosen beforehand.";
  if (agents.length === 1) return plain;
  return (
    `${plain} Tests of pairs are corrected for the number of pairs (Bonferroni), to hold the ` +
    "chance of any false verdict on a measure to 5%."
  );
}

function timing({ comparisons }: Summary, measures: Measure[], paired: boolean): string {
  if (!comparisons.some(({ ratio }) => ratio)) return "";
  const means = paired
    ? "the geometric mean of their ratio in each episode"
    : "the ratio of their geometric means";
  const instances = measures.some((measure) => measure.instances)
    ? " A module is timed on several fresh instances, and their spread counts in the interval."
    : "";
  const ties = measures[0].passOrFail ? " Time decides between agents that are equally right." : "";
  return `Two agents' times are compared by ${means}, so a few slow episodes weigh less than in the total time.${instances}${ties}`;
}

function losing({ agents }: Summary, measure: Measure): string {
  if (agents.every(({ lost }) => lost === 0)) return "";
  const worst = worstOf(measure);
  return worst === undefined
    ? `A lost episode has no ${measure.label} and is in no mean. Of two agents, the one that ` +
        "lost fewer leads, whatever their means."
    : `A lost episode counts as ${worst}, the worst possible value.`;
}

export function method(summary: Summary, measures: Measure[], paired = true): string {
  const sentences = [
    pairing(summary, paired),
    sampling(summary),
    timing(summary, measures, paired),
    losing(summary, measures[0]),
    "The trimmed mean drops 10% at each end.",
    `Made with playout ${PLAYOUT_VERSION}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

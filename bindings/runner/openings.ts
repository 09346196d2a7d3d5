// Agents that use no chance, in rules that use none, would play one game over and over.

import type { Description } from "../arena/description.js";
import { MODULE_AGENT } from "../agents/kinds.js";
import type { LabelledAgent, Setup } from "../core/game.js";

const MOST_MOVES = 4;
/** The agents keep at least this many times the opening's moves, and this many turns each. */
const AGENTS_SHARE = 3;

/** These draw random numbers for every move. */
const SAMPLING_AGENTS = ["random", "mcts", "montecarlo"];

/**
 * The number of random moves that should begin each episode, if any should.
 */
export async function usualOpenings(
  setup: Setup,
  repeatsItself: (agent: LabelledAgent) => Promise<boolean>,
): Promise<number | undefined> {
  const { game, inputs, agents, opponents } = setup;
  const { survey } = (inputs[game.name]?.game ?? {}) as Partial<Description>;
  if (!survey || survey.usesChance) return undefined;
  // In a fixed number of rounds that each earn points, random moves would be scored as the agents' own.
  if (survey.scoring === "free" && !survey.lengthVaries) return undefined;
  if (survey.meanLength < AGENTS_SHARE * game.seats!) return undefined;

  const mayRepeat = ({ name }: LabelledAgent): boolean =>
    name === MODULE_AGENT || Boolean(game.agents[name].declared) || !SAMPLING_AGENTS.includes(name);
  const groups: [LabelledAgent[], number][] = opponents
    ? [
        [agents, 1],
        [opponents, 1],
      ]
    : [[agents, Math.min(2, agents.length)]];
  if (groups.some(([all, needed]) => all.filter(mayRepeat).length < needed)) return undefined;
  for (const [all, needed] of groups) {
    let found = 0;
    for (const agent of all.filter(mayRepeat)) {
      if (found < needed && (await repeatsItself(agent))) found++;
    }
    if (found < needed) return undefined;
  }
  return Math.min(MOST_MOVES, Math.round(survey.meanLength / (1 + AGENTS_SHARE)));
}

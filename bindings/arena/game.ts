// A user's game as a `Game`, like the built-in ones. It is made from the description alone.

import { generalKinds } from "../agents/search/kinds.js";
import { MODULE_AGENT, moduleAgent } from "../agents/kinds.js";
import { schemasOf } from "../core/declarations.js";
import { InputError } from "../core/errors.js";
import type { AgentKind, Game } from "../core/game.js";
import type { Input } from "../core/inputs.js";
import { OPPONENT_SCORE, scoreColumns } from "../core/sides.js";
import type { Measure } from "../stats/findings.js";
import { type Description, descriptionSchema, scoreRange } from "./description.js";
import { playable } from "./play.js";
import { sections } from "./sections.js";

/** Goes up if the same rules could give other rows, as by a change in a general agent. */
const RULES = { rules: 2, episode: 1, referee: 1 };
/** A referee's time limit is for a whole game, with its start-up. */
const REFEREE_SECONDS = 300;

function agentsOf({ form, agents }: Description): Record<string, AgentKind> {
  const own = Object.entries(agents).map(([name, parameters]) => [
    name,
    { description: "One of the game's own", parameters: schemasOf(parameters), declared: true },
  ]);
  return {
    ...(form === "rules" && generalKinds()),
    ...Object.fromEntries(own),
    [MODULE_AGENT]: moduleAgent("Your own agent"),
  };
}

function usualAgents({ form, agents, canSearch }: Description): string[] {
  const own = Object.keys(agents);
  if (form !== "rules") return own;
  return [...new Set([...(own.length > 0 || !canSearch ? own : ["mcts", "montecarlo"]), "random"])];
}

function labelOf(column: string, seats: number): string {
  if (!scoreColumns(seats).includes(column)) return column;
  return column === OPPONENT_SCORE
    ? "score of the opponents"
    : column.replace(/^seat/, "score in seat ");
}

function measuresOf(description: Description): Measure[] {
  const { form, seats, columns, lowerIsBetter } = description;
  const counted = Object.keys(columns).filter((column) => columns[column] !== "text");
  return counted.map((column, i) => {
    const isScore = form !== "episode" ? scoreColumns(seats).includes(column) : i === 0;
    const range: Measure["range"] =
      columns[column] === "boolean" ? [0, 1] : isScore ? scoreRange(description) : undefined;
    const better = lowerIsBetter.includes(column) ? "lower" : i === 0 ? "higher" : undefined;
    return { column, label: labelOf(column, seats), better, range, unknownTails: true };
  });
}

export function userGame(digest: string, { source, game }: Input): Game {
  const { data: description } = descriptionSchema.safeParse(game);
  if (!description) throw new InputError(`what the run knows of ${source} is damaged`);
  const { name, seats, options, columns } = description;
  return {
    ...playable,
    name: digest,
    source: digest,
    title: name ?? source.replace(/^.*[/\\]|(\.as)?\.\w+$/g, ""),
    rules: RULES[description.form],
    seats,
    scoring: description.survey?.scoring,
    placeScores: description.survey?.ends,
    paysUnevenly: description.survey?.paysUnevenly,
    groups: description.groups,
    hasMatches: description.form === "rules",
    ...(description.form === "referee" && { isReferee: true, timeout: REFEREE_SECONDS }),
    options: schemasOf(options),
    agents: agentsOf(description),
    defaults: {
      agents: usualAgents(description),
      episodes: description.form === "episode" ? 1000 : 100,
    },
    columns,
    rates: [],
    measures: () => measuresOf(description),
    // Shards of users' code are sized by the clock.
    secondsPerEpisode: () => 0,
    report: async () => ({ sections }),
  };
}

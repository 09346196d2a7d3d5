// Who plays whom. In a game with seats and no opponents named, the agents meet each other. A pairing
// is one way to fill a table. It is scheduled and stored as an agent is, and its rows hold every side.

import type { LabelledAgent, Setup } from "../core/game.js";
import { InputError } from "../core/errors.js";
import { hashOf } from "../core/inputs.js";
import { shownColumns, sideIn } from "../core/sides.js";
import type { Columns, Rows } from "../core/types.js";
import { identities } from "./labels.js";

export const MAX_LEAGUE = 64;
/** Those of the largest league with two seats. */
const MAX_PAIRINGS = (MAX_LEAGUE * (MAX_LEAGUE + 1)) / 2;

export const isLeague = ({ game, agents, opponents }: Setup): boolean =>
  game.seats! > 1 && !opponents && agents.length > 1;

/** Where the scores have no constant sum, agents are compared against one field, which has themselves. */
export const meetsItself = ({ game }: Setup): boolean => (game.scoring ?? "free") === "free";

/** It goes by names, since a module's bytes differ between Node and a browser, and its rows must not. */
function seedOf(seed: number, agents: LabelledAgent[]): number {
  const names = agents.map(({ label }) => label.replace(/^\.\//, "")).sort();
  return (seed + parseInt(hashOf(names.join("\n")).slice(0, 8), 16)) % 2 ** 53;
}

/** Each way to choose `count` items, in their order. With `again`, an item may be chosen repeatedly. */
function* choices<Item>(items: Item[], count: number, again: boolean): Generator<Item[]> {
  if (count === 0) return yield [];
  for (const [i, first] of items.entries()) {
    for (const rest of choices(items.slice(again ? i : i + 1), count - 1, again))
      yield [first, ...rest];
  }
}

/** Each has an agent for each seat. Where the seats outnumber the agents, they are shared out evenly. */
function* tablesOf(setup: Setup): Generator<LabelledAgent[]> {
  const seats = setup.game.seats!;
  const ids = identities(setup.agents);
  const agents = [...ids.keys()]
    .sort((a, b) => (ids[a] < ids[b] ? -1 : 1))
    .map((i) => setup.agents[i]);
  if (meetsItself(setup)) return yield* choices(agents, seats, true);
  const each = Math.floor(seats / agents.length);
  for (const more of choices(agents, seats % agents.length, false))
    yield agents.flatMap((agent) => Array(each + Number(more.includes(agent))).fill(agent));
}

/**
 * What the schedule plays: the agents, or in a league their pairings. A pairing follows from its own
 * agents alone, so it is the same in any order of flags and in any larger league.
 */
export function entriesOf(setup: Setup): LabelledAgent[] {
  if (!isLeague(setup)) return setup.agents;
  const entries: LabelledAgent[] = [];
  for (const agents of tablesOf(setup)) {
    if (entries.length === MAX_PAIRINGS) {
      throw new InputError(
        `${setup.agents.length} agents can fill ${setup.game.seats} seats in too many ways for all to meet: name fewer, or name an --opponent`,
      );
    }
    // Ratings need independent pairings. Mean scores are best compared on the same chances.
    const seed = setup.game.scoring === "places" ? seedOf(setup.seed, agents) : setup.seed;
    const label = agents.map((agent) => agent.label).join(" vs ");
    entries.push({ ...agents[0], label, pairing: { agents, seed } });
  }
  return entries;
}

/** One agent's part of an entry. */
export interface Side {
  entry: LabelledAgent;
  agent: LabelledAgent;
  /** In a league, the agents in the other seats. */
  rivals?: LabelledAgent[];
  /** Their labels, as one text. */
  opponent?: string;
  /** Takes this side's columns from the entry's. */
  columnsIn(columns: Columns): Columns;
}

export function sidesOf(entry: LabelledAgent): Side[] {
  if (!entry.pairing) return [{ entry, agent: entry, columnsIn: (columns) => columns }];
  const { agents } = entry.pairing;
  return [...new Set(agents)].map((agent, side) => {
    const rivals = agents.toSpliced(agents.indexOf(agent), 1);
    const opponent = rivals
      .map(({ label }) => label)
      .sort()
      .join(" + ");
    return { entry, agent, rivals, opponent, columnsIn: (columns) => sideIn(columns, side) };
  });
}

/** An agent's sides, in the order of its rivals. Those in which it meets itself come last. */
export function sidesOfAgent(setup: Setup, agent: LabelledAgent): Side[] {
  const { agents } = setup;
  const place = ({ rivals = [] }: Side): number =>
    rivals.reduce(
      (sum, each) => sum + (each === agent ? agents.length ** 2 : agents.indexOf(each)),
      0,
    );
  const own = entriesOf(setup).filter((entry) =>
    (entry.pairing?.agents ?? [entry]).includes(agent),
  );
  const all = own.flatMap(sidesOf);
  return all.filter((side) => side.agent === agent).sort((a, b) => place(a) - place(b));
}

/** The experiment in which a side's games are those of one agent against its opponents. */
export function setupOfSide(setup: Setup, { entry, agent, rivals }: Side): Setup {
  if (!entry.pairing) return setup;
  const meeting = rivals!.some((each) => each !== agent) && { opponents: rivals, mutual: true };
  return { ...setup, agents: [agent], ...meeting, seed: entry.pairing.seed };
}

/** As callers and the CSV get them. In a league they begin with the column `opponent`. */
export function shownRows(side: Side, firstEpisode: number, all: Columns): Rows {
  const columns = shownColumns(side.columnsIn(all));
  const opponent = side.rivals && {
    opponent: Array<string>(columns.score.length).fill(side.opponent!),
  };
  return { agent: side.agent.label, firstEpisode, columns: { ...opponent, ...columns } };
}

export function shownTypes(setup: Setup): Setup["game"]["columns"] {
  return { ...(isLeague(setup) && { opponent: "text" }), ...setup.game.columns };
}

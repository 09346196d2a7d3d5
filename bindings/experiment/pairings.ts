// Who plays whom. In a game with seats and no opponents named, every pair of agents meets. A
// pairing is scheduled and stored as an agent is, and its rows hold both sides.

import type { LabelledAgent, Setup } from "../core/game.js";
import { hashOf } from "../core/inputs.js";
import { shownColumns, sideIn } from "../core/sides.js";
import type { Columns, Rows } from "../core/types.js";
import { identities } from "./labels.js";

export const MAX_LEAGUE = 64;

export const isLeague = ({ game, agents, opponents }: Setup): boolean =>
  game.seats! > 1 && !opponents && agents.length > 1;

/** Where the scores have no constant sum, agents are compared against one field, which has themselves. */
export const meetsItself = ({ game }: Setup): boolean => (game.scoring ?? "free") === "free";

/** It goes by names, since a module's bytes differ between Node and a browser, and its rows must not. */
function seedOf(seed: number, ...agents: LabelledAgent[]): number {
  const names = agents.map(({ label }) => label.replace(/^\.\//, "")).sort();
  return (seed + parseInt(hashOf(names.join("\n")).slice(0, 8), 16)) % 2 ** 53;
}

/**
 * What the schedule plays: the agents, or in a league their pairings. A pairing follows from its
 * two agents alone, so it is the same in any order of flags and in any larger league.
 */
export function entriesOf(setup: Setup): LabelledAgent[] {
  if (!isLeague(setup)) return setup.agents;
  const ids = identities(setup.agents);
  const order = [...ids.keys()].sort((a, b) => (ids[a] < ids[b] ? -1 : 1));
  return order.flatMap((own, i) =>
    order.slice(meetsItself(setup) ? i : i + 1).map((other) => {
      const [agent, rival] = [setup.agents[own], setup.agents[other]];
      // Ratings need independent pairings. Mean scores are best compared on the same chances.
      const seed = setup.game.scoring === "places" ? seedOf(setup.seed, agent, rival) : setup.seed;
      return {
        ...agent,
        label: `${agent.label} vs ${rival.label}`,
        pairing: { agent, rival, seed },
      };
    }),
  );
}

/** One agent's part of an entry. */
export interface Side {
  entry: LabelledAgent;
  agent: LabelledAgent;
  /** In a league. */
  rival?: LabelledAgent;
  /** Takes this side's columns from the entry's. */
  columnsIn(columns: Columns): Columns;
}

export function sidesOf(entry: LabelledAgent): Side[] {
  if (!entry.pairing) return [{ entry, agent: entry, columnsIn: (columns) => columns }];
  const { agent, rival } = entry.pairing;
  const own: Side = { entry, agent, rival, columnsIn: (columns) => sideIn(columns, "own") };
  if (agent === rival) return [own];
  return [
    own,
    { entry, agent: rival, rival: agent, columnsIn: (columns) => sideIn(columns, "rival") },
  ];
}

/** An agent's sides, in the order of its rivals. */
export function sidesOfAgent(setup: Setup, agent: LabelledAgent): Side[] {
  const place = ({ rival }: Side): number =>
    rival === agent ? setup.agents.length : setup.agents.indexOf(rival!);
  const all = entriesOf(setup).flatMap(sidesOf);
  return all.filter((side) => side.agent === agent).sort((a, b) => place(a) - place(b));
}

/** The experiment in which a side's games are those of one agent against its opponents. */
export function setupOfSide(setup: Setup, { entry, agent, rival }: Side): Setup {
  if (!entry.pairing) return setup;
  const opponents = rival === agent ? undefined : [rival!];
  return { ...setup, agents: [agent], opponents, seed: entry.pairing.seed };
}

/** As callers and the CSV get them. In a league they begin with the column `opponent`. */
export function shownRows(side: Side, firstEpisode: number, all: Columns): Rows {
  const columns = shownColumns(side.columnsIn(all));
  const opponent = side.rival && {
    opponent: Array<string>(columns.score.length).fill(side.rival.label),
  };
  return { agent: side.agent.label, firstEpisode, columns: { ...opponent, ...columns } };
}

export function shownTypes(setup: Setup): Setup["game"]["columns"] {
  return { ...(isLeague(setup) && { opponent: "text" }), ...setup.game.columns };
}

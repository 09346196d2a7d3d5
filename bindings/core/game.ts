// What a game supplies. Everything general is written against this and knows no game.

import type { Levels } from "../stats/counting/levels.js";
import type { Findings, Measure, Rate, Requirement } from "../stats/findings.js";
import type { Input, Inputs } from "./inputs.js";
import type { Section } from "./view/sections.js";
import type { Settings } from "./values.js";
import type { Schemas } from "./settings.js";
import type { Columns } from "./types.js";

export type ColumnType = "uint32" | "float64" | "boolean" | "text";

/** An agent as a game sees it, with every parameter filled in. */
export interface AgentConfig {
  name: string;
  parameters: Settings;
}

/** One seat in one of the games of an episode, which all have the same chances. */
export interface SeatInGame {
  game: number;
  seat: number;
}

/** A game that an agent has lost by a fault or on time. */
export interface Forfeit extends SeatInGame {
  episode: number;
  reason: string;
}

/** How an experiment's games are played. All but the first are for games with rules. */
export interface Conditions {
  onError?: "lose";
  /** The number of random moves that begin each episode. */
  openings?: number;
  /** A game that reaches this many moves is a draw. */
  maxMoves?: number;
  /** In milliseconds. A late move loses the game. */
  moveTime?: number;
}

export function conditionsOf({ onError, openings, maxMoves, moveTime }: Conditions): Conditions {
  const entries = Object.entries({ onError, openings, maxMoves, moveTime });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export const mayForfeit = ({ onError, moveTime }: Conditions): boolean =>
  Boolean(onError ?? moveTime);

/** The episodes from `start` up to, and not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

/** A unit of work. It is plain data, so that it can travel to any worker. */
export interface Shard<Options = Settings> extends Range, Conditions {
  options: Options;
  seed: number;
  /** One, unless the game is timed. */
  agents: AgentConfig[];
  /** With seats and none, the agent takes every seat. */
  opponents?: AgentConfig[];
  /** The opponents fill the other seats of a league's table, and the rows hold their sides too. */
  mutual?: boolean;
  inputs: Inputs;
  /** Games in which an agent hung, which ended the thread. They are not played again. */
  forfeits?: Forfeit[];
  /** Whether to add the column `RECORD`, since the agents may not repeat their moves. */
  recording?: boolean;
  /** For each agent, if the executor may store or pack the rows itself. */
  targets?: ShardTarget[];
}

/** Where an agent's shards are stored. */
export interface ShardTarget {
  folder: string;
  label: string;
  /** Part of each checksum, so that a shard of another agent or run cannot pass for this one's. */
  owner: string;
}

/** A shard's file, ready to write. */
export interface PackedShard {
  bytes: Uint8Array;
  checksum: number;
}

/** The text column with an episode's moves, in the game's own notation. It is stored, but never shown. */
export const RECORD = "$record";

export interface Episode<Options = Settings> extends Conditions {
  options: Options;
  seed: number;
  agent: AgentConfig;
  opponents?: AgentConfig[];
  mutual?: boolean;
  episode: number;
  inputs: Inputs;
  /** Its cell of the column `RECORD`. With one, a replay asks no agent. */
  record?: string;
}

/** One moment of a replay, for people and for programs. */
export interface Step {
  text: string;
  data: object;
}

export type Steps = Iterable<Step> | AsyncIterable<Step>;

export type Tasks = Record<string, (input: never) => unknown>;

/** Runs a game's tasks somewhere. Their inputs and results are plain data. */
export interface TaskRunner<Own extends Tasks = Record<string, (input: unknown) => unknown>> {
  /** How many it runs at once. */
  readonly width: number;
  run<Name extends keyof Own & string>(
    name: Name,
    input: Parameters<Own[Name]>[0],
  ): Promise<Awaited<ReturnType<Own[Name]>>>;
}

export interface Played {
  /** For each of the shard's agents. */
  columns: Columns[];
  seconds: number;
  /** The executor has written the rows to the shard's targets. */
  isStored?: boolean;
  /** Or it has made their files, which remain to be written. */
  packed?: PackedShard[];
}

/** Gets the rows of one episode, one for each of the shard's agents. */
export type OnEpisode = (rows: Columns[]) => void;

/** With `onEpisode`, it plays one episode at a time, and the result has no columns. */
export async function playTimed(
  game: Playable,
  shard: Shard,
  onEpisode?: OnEpisode,
): Promise<Played> {
  const began = performance.now();
  const columns = onEpisode ? [] : await game.play(shard);
  for (let { start } = shard; onEpisode && start < shard.end; start++) {
    onEpisode(await game.play({ ...shard, start, end: start + 1 }));
  }
  return { columns, seconds: (performance.now() - began) / 1000 };
}

export interface AgentKind {
  description: string;
  parameters: Schemas<Settings>;
  /** Its parameters are a user's, whose bounds are meant for tuning. */
  declared?: true;
  /** It cannot play without a file, so it is not offered where none can be read. */
  needsFile?: true;
  /** For a slow agent, the usual number of episodes, in place of the game's. */
  episodes?: number;
}

export interface Game<Options = Settings> {
  name: string;
  title: string;
  /** For a user's game, the digest of its module. */
  source?: string;
  /** By default one. */
  seats?: number;
  /**
   * With seats: the scores follow from who is ahead of whom ("places"), or only have a constant sum,
   * or neither ("free").
   */
  scoring?: "places" | "constant" | "free";
  /** If places decide, the scores of the last and of the first. */
  placeScores?: [number, number];
  /** A seat's score does not follow from the number of seats that it is ahead of. */
  paysUnevenly?: boolean;
  /** The measures whose texts, such as a faction, put the seats in groups. */
  groups?: string[];
  /** Whether its games are matches, which can have openings, a limit of moves and a clock. */
  hasMatches?: boolean;
  /** It is a program, and its agents are commands that it starts. */
  isReferee?: boolean;
  /** The seconds that a call into users' code may take, if not the usual. */
  timeout?: number;
  /** Goes up whenever the same episode could give another row. */
  rules: number;
  options: Schemas<Options>;
  agents: Record<string, AgentKind>;
  defaults: { agents: string[]; episodes: number };
  columns: Record<string, ColumnType>;
  /** The column of measured times, if any. Such a game's agents share shards, on one thread. */
  clock?: string;
  /** The text columns that say why an episode was lost, and are empty where it was not. */
  failures?: string[];
  rates: Rate[];
  /** Work of the game's own that a `TaskRunner` can spread over threads. */
  tasks?: Tasks;

  /** Reads the inputs before anything is played. Throws on what is wrong, and returns warnings. */
  check?(setup: Setup<Options>): string[];
  /** If the episodes go round a fixed list. */
  levels?(setup: Setup<Options>): Levels | undefined;
  /** The first one decides the verdict. */
  measures(agents: AgentConfig[]): Measure[];
  /** A rough cost on one core, which sizes the shards and decides whether threads pay. */
  secondsPerEpisode(options: Options, agent: AgentConfig): number;
  /** What a pool's threads get in place of an input, so that they can share its memory. */
  share?(input: Input, digest: string): Input;
  /** For a game that plays several episodes at once. */
  minShardEpisodes?(options: Options, agent: AgentConfig): number;
  /** The columns of each of the shard's agents. */
  play(shard: Shard<Options>): Columns[] | Promise<Columns[]>;
  replay(episode: Episode<Options>): Steps | Promise<Steps>;
  /** Loads sections.ts, the game's own part of the report. Workers are built without it. */
  report(): Promise<{
    sections(findings: Findings, setup: Setup<Options>): Section[] | Promise<Section[]>;
  }>;
}

/** The part of a game that a thread needs. */
export type Playable = Pick<Game, "play" | "replay" | "tasks">;

/** Where agents may forfeit, the columns that say why an episode was forfeited. */
export const AGENT_ERROR = "agentError";
export const OPPONENT_ERROR = "opponentError";

export function withErrorColumns(game: Game): Game {
  const columns: Game["columns"] = { ...game.columns, [AGENT_ERROR]: "text" };
  if (game.seats! > 1) columns[OPPONENT_ERROR] = "text";
  return { ...game, columns, failures: [AGENT_ERROR, ...(game.failures ?? [])] };
}

export interface LabelledAgent extends AgentConfig {
  /** As the user wrote it, with `#2` on a repeat. It names the agent in every output. */
  label: string;
  /** In a league, the schedule plays pairings in place of agents. They have an agent for each seat. */
  pairing?: { agents: LabelledAgent[]; seed: number };
}

/** An experiment that has been checked and completed, with its sweeps expanded. */
export interface Setup<Options = Settings> extends Conditions {
  game: Game<Options>;
  options: Options;
  agents: LabelledAgent[];
  opponents?: LabelledAgent[];
  /** As in a shard, for a setup that stands for one side of a pairing. */
  mutual?: boolean;
  episodes: number;
  seed: number;
  inputs: Inputs;
  until?: "known";
  minEpisodes?: number;
  /** A league that is to settle the whole order, and not only the first place. */
  tournament?: true;
  within?: number | string;
  /** In a sweep of options, how many runs share the error rate. */
  studies?: number;
  /** What the first agent is to be shown to be. A run until known stops once that is settled. */
  require?: Requirement;
}

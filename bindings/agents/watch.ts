// Follows the calls into users' code, so that another thread can tell when one never returns.

import { InputError } from "../core/errors.js";
import type { AgentConfig, SeatInGame } from "../core/game.js";

/** Whose fault loses which episode. In a game with rules, it loses only one game of that episode. */
export interface Blame {
  agent: AgentConfig;
  episode: number;
  at?: SeatInGame;
}

/** Where users' code is, as a message begins: "agent ./mine.js, episode 3". */
export interface Place {
  text: string;
  blame?: Blame;
  /** The code is being loaded, which may take longer than a call. */
  isStartUp?: boolean;
}

/** A fault of a user's agent in an episode. */
export class AgentError extends InputError {
  constructor(
    message: string,
    readonly blame: Blame,
    /** The message without the place, such as "threw Error: oops". */
    readonly reason: string,
  ) {
    super(message);
  }
}

/** `problem` follows the word "it". */
export function faultAt({ text, blame }: Place, problem: string): InputError {
  const message = `${text}: it ${problem}`;
  return blame ? new AgentError(message, blame, problem) : new InputError(message);
}

export interface Watcher {
  /** Whether every call is reported, which is slow. */
  readonly tracing: boolean;
  /** The seconds that one call may take. */
  readonly timeout: number;
  /** A call begins. With `isSlow`, it is reported at once. */
  enter(place: () => Place, isSlow?: boolean): void;
  /** Also a heartbeat during long work between calls. */
  leave(): void;
  /** A heartbeat during work that is made of many calls, such as a search. */
  progress(place: () => Place): void;
  /** Names the agent that is to blame for a hang from now on, or with no argument, nobody. */
  suspect(place?: () => Place): void;
}

/** The clock, as it is before anything watches who reads it. */
export const now: () => number = performance.now.bind(performance);

export const DEFAULT_TIMEOUT_SECONDS = 10;
/** What loading a module or starting a program may take, on top of the time for one call. */
export const START_UP_SECONDS = 20;

export let watcher: Watcher = {
  tracing: false,
  timeout: DEFAULT_TIMEOUT_SECONDS,
  enter() {},
  leave() {},
  progress() {},
  suspect() {},
};

export function setWatcher(newWatcher: Watcher): void {
  watcher = newWatcher;
}

export function heartbeat(): void {
  watcher.leave();
}

const NO_ANSWER = "gave no answer";

/** What went wrong when a call took too long, as it reads after "it". */
export function tooSlow(timeout: number, isStartUp = false): string {
  return isStartUp
    ? `did not start within ${START_UP_SECONDS + timeout} s`
    : `${NO_ANSWER} in ${timeout} s`;
}

export const isTimeOut = (reason: string): boolean => reason.startsWith(NO_ANSWER);

// Follows the calls into users' code, so that another thread can tell when one never returns.

import { InputError } from "../core/errors.js";
import type { AgentConfig } from "../core/game.js";

/** Whose fault loses which episode, under `--on-error lose`. */
export interface Blame {
  agent: AgentConfig;
  episode: number;
}

/** Where users' code is, as a message begins: "agent ./mine.js, episode 3". */
export interface Place {
  text: string;
  blame?: Blame;
}

/** A fault of a user's agent in an episode. */
export class AgentError extends InputError {
  constructor(
    message: string,
    readonly blame: Blame,
  ) {
    super(message);
  }
}

export function faultAt({ text, blame }: Place, problem: string): InputError {
  const message = `${text}: ${problem}`;
  return blame ? new AgentError(message, blame) : new InputError(message);
}

export interface Watcher {
  /** Whether every call is reported, which is slow. */
  readonly tracing: boolean;
  /** The seconds that one call may take. */
  readonly timeout: number;
  enter(place: () => Place): void;
  /** Also a heartbeat during long work between calls. */
  leave(): void;
  /** A heartbeat during work that is made of many calls, such as a search. */
  progress(place: () => Place): void;
}

/** The clock, as it is before anything watches who reads it. */
export const now: () => number = Date.now;

export const DEFAULT_TIMEOUT_SECONDS = 10;

export let watcher: Watcher = {
  tracing: false,
  timeout: DEFAULT_TIMEOUT_SECONDS,
  enter() {},
  leave() {},
  progress() {},
};

export function setWatcher(newWatcher: Watcher): void {
  watcher = newWatcher;
}

export function heartbeat(): void {
  watcher.leave();
}

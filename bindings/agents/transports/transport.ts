import { Fault } from "../../core/thrown.js";

export type Exports = Record<string, unknown>;

/** One running instance of a user's code, and the way in which calls reach it. */
export interface Transport {
  readonly kind: "module" | "wasm" | "program";
  /** Its functions, if they run on this thread. Otherwise it answers to any name, with data. */
  readonly exports?: Exports;
  /** True until a program has given its first answer. */
  readonly isStarting?: boolean;
  call(name: string, argument: unknown, second?: unknown): unknown;
  /** Called before each game. */
  begin?(seed: number, episode: number): void;
  /** Ends what it has started. The next call starts afresh. */
  stop?(): Promise<unknown> | void;
}

/** Code that cannot start. No episode is to blame, and none would fare better. */
export class StartUpFault extends Fault {}

import type { Evaluator, Size } from "../../kernel/types.js";

/** A user's code as the kernel's evaluator. It outlives a shard, and so does its table of lines. */
export interface OwnEvaluator {
  /** Whether its answers have to be awaited, which may show only at the first call. */
  readonly isAsync: boolean;
  forSize(size: Size): Evaluator;
  /** Runs work on the kernel. Undefined if that had to stop, since the code proved to be async. */
  attempt<Result>(work: () => Result): Result | undefined;
  /** Repeats one search until it has had all its answers. */
  complete<Result>(search: () => Result): Result | Promise<Result>;
}

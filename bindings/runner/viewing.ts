// The caller's end of the tasks in arena/viewing.ts.

import type { Description } from "../arena/description.js";
import type { viewingTasks } from "../arena/viewing.js";
import type { Setup, TaskRunner } from "../core/game.js";

export type ViewingThread = TaskRunner<typeof viewingTasks>;

/** Undefined unless it is a user's game with rules, which can be stepped through. */
export function rulesIn({ game, inputs }: Pick<Setup, "game" | "inputs">): Description | undefined {
  const description = inputs[game.source ?? ""]?.game as Description | undefined;
  return description?.form === "rules" ? description : undefined;
}

// What `replay --review` adds to an episode's steps.

import { asJson } from "../core/data.js";
import { InputError, quote } from "../core/errors.js";
import type { Episode, Setup, Step, Steps } from "../core/game.js";
import type { FileReader } from "../core/inputs.js";
import { readInput } from "../node/inputs.js";
import { textTable } from "../node/output.js";
import { valueText } from "../rules/display/wording.js";
import { loadSetup } from "../runner/prepare.js";
import { review, type ReviewedMove } from "../runner/review.js";
import { rulesIn, type ViewingThread } from "../runner/viewing.js";
import { formatNumber } from "../stats/format.js";

export interface Review {
  reviewer: string;
  moves: ReviewedMove[];
}

/** The reviewer need not be one of the run's agents. It meets the run's own copy of the rules. */
export async function reviewerFor(
  setup: Setup,
  spec: string,
  timeout?: string,
): Promise<(thread: ViewingThread, episode: Episode) => Promise<Review>> {
  if (!rulesIn(setup)) throw new InputError("--review is for a game of your own that has rules");
  const { source, files } = setup.inputs[setup.game.source!];
  const read: FileReader = (path, ending) => (path === source ? files : readInput(path, ending));
  const { agents, inputs } = await loadSetup(
    { game: source, options: setup.options, agents: [spec] },
    read,
    { timeout },
  );
  if (agents.length > 1)
    throw new InputError(`--review takes one agent, and ${quote(spec)} names ${agents.length}`);
  return async (thread, episode) => ({
    reviewer: agents[0].label,
    moves: await review(
      thread,
      { ...episode, inputs: { ...inputs, ...episode.inputs } },
      agents[0],
    ),
  });
}

const worth = (value: number): string => valueText(value, formatNumber);

function comment({ move, value, best, bestValue, loss, marked }: ReviewedMove): string {
  const played = `${quote(move)} is worth ${worth(value)}`;
  const better = `, and ${quote(best)} is worth ${worth(bestValue)}`;
  return `${marked ? "?? " : ""}${played}${loss > 0 ? better : ""}.`;
}

/** A game's first step is its start, and each later one a move. */
export async function* withComments(steps: Steps, { moves }: Review): AsyncGenerator<Step> {
  let [current, number] = [-1, 0];
  for await (const { text, data } of steps) {
    const { game } = data as { game: number };
    [current, number] = [game, game === current ? number + 1 : 0];
    const own = moves.filter((each) => each.game === game && each.number === number);
    yield { text: [text, ...own.map(comment)].join("\n"), data };
  }
}

export function summary({ reviewer, moves }: Review): string {
  const marked = moves.filter((each) => each.marked);
  if (marked.length === 0) return `By ${reviewer}'s values, no move lost much.`;
  const rows = marked.map((each) => [
    `${each.game + 1}`,
    `${each.number}`,
    `${each.seat}`,
    quote(each.move),
    worth(each.value),
    quote(each.best),
    worth(each.bestValue),
  ]);
  const head = ["game", "move", "seat", "played", "value", "better", "value"];
  return `The moves that lost the most, by ${reviewer}'s values:\n${textTable({ kind: "table", head, rows })}`;
}

export const reviewAsData = (given: Review): unknown => JSON.parse(asJson(given));

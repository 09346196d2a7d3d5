import { existsSync } from "node:fs";
import { runsUsersCode } from "../../../agents/kinds.js";
import { InputError, quote, within } from "../../../core/errors.js";
import type { TaskRunner } from "../../../core/game.js";
import { readStandardInput, readText } from "../../../node/files.js";
import { readInput } from "../../../node/inputs.js";
import { print, printJson, textTable } from "../../../node/output.js";
import { checkTimeout, executorFor, poolFor } from "../../../runner/executor.js";
import { loadSetup } from "../../../runner/prepare.js";
import { formatNumber } from "../../../stats/format.js";
import type { AgentHint } from "../agents/ready.js";
import type { tasks } from "../game.js";
import { drawBoard, parseBoards, type ReadonlyBoard } from "../rules/board.js";

const MAX_MEGABYTES = 16;

async function readBoards(words: string[]): Promise<ReadonlyBoard[]> {
  const text = words.join(" ");
  if (text === "-") return parseBoards(await readStandardInput(MAX_MEGABYTES));
  // So that a mistyped path is reported as one.
  const isPath = /^\S*\.[a-z]{2,5}$/i.test(text) || existsSync(text);
  if (!isPath) return parseBoards(text);
  const content = readText(text, MAX_MEGABYTES);
  return within(text, () => parseBoards(content));
}

function describe(board: ReadonlyBoard, { move, values }: AgentHint): string {
  if (!move) return `${drawBoard(board)}\n\nNo move is left.`;
  const advice = `${drawBoard(board)}\n\nPlay ${move}.`;
  if (!values) return advice;
  const rows = Object.entries(values)
    .toSorted(([, a], [, b]) => (b ?? -Number.MAX_VALUE) - (a ?? -Number.MAX_VALUE))
    .map(([name, value]) => [name, value === null ? "illegal" : formatNumber(value)]);
  return `${advice}\n\n${textTable({ kind: "table", head: ["move", "value"], rows })}`;
}

export async function hint(
  words: string[],
  flags: { agent: string; timeout?: string; json?: boolean },
): Promise<void> {
  const timeout = checkTimeout(flags.timeout);
  const boards = await readBoards(words);
  const setup = await loadSetup({ game: "2048", agents: [flags.agent] }, readInput, { timeout });
  const { game, agents, inputs } = setup;
  const [agent] = agents;
  if (agents.length > 1 || agent.name === "random" || agent.name === "greedy") {
    throw new InputError(
      "a hint needs one agent that values moves (expectimax, montecarlo or ntuple), or your own, " +
        `not ${quote(flags.agent)}`,
    );
  }
  for (const [{ length: columns }, ...others] of boards) {
    game.check?.({ ...setup, options: { rows: 1 + others.length, columns } });
  }

  // Only another thread can stop a user's code that hangs.
  const executor = await (runsUsersCode(game, agent)
    ? poolFor(game, 1, timeout)
    : executorFor(game, 1));
  const hints = await (executor as TaskRunner<typeof tasks>)
    .run("hints", { agent, inputs, boards })
    .finally(() => executor.close());

  if (flags.json) return printJson(boards.length > 1 ? hints : hints[0]);
  const title = (i: number): string => (boards.length > 1 ? `Board ${i + 1}\n\n` : "");
  print(boards.map((board, i) => title(i) + describe(board, hints[i])).join("\n\n"));
}

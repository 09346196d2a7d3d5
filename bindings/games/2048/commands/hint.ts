import { InputError, quote } from "../../../game/errors.js";
import { setUp } from "../../../experiment/setup.js";
import { drawBoard, parseBoard } from "../rules/board.js";
import { hintFrom } from "../agents/hint.js";
import { loadPolicy } from "../agents/own.js";
import { loadGame } from "../../../registry/games.js";
import { formatNumber } from "../../../stats/format.js";
import { readStandardInput } from "../../../node/files.js";
import { readInput } from "../../../node/inputs.js";
import { printJson, textTable } from "../../../node/output.js";

export async function hint(
  words: string[],
  flags: { agent: string; json?: boolean },
): Promise<void> {
  const text = words.join(" ");
  const board = parseBoard(text === "-" ? await readStandardInput(1) : text);
  const options = { rows: board.length, columns: board[0].length };
  const setup = await setUp({ game: "2048", options, agents: [flags.agent] }, loadGame, readInput);
  setup.game.check?.(setup);
  const policy = await loadPolicy(setup.agents[0], setup.inputs);
  if (setup.agents.length > 1 || !("judge" in policy)) {
    throw new InputError(
      `a hint needs one agent that values moves (expectimax, ntuple or a heuristic), not ${quote(flags.agent)}`,
    );
  }

  const { move, values } = hintFrom(policy, board);
  if (flags.json) return printJson({ move, values });
  const rows = Object.entries(values)
    .toSorted(([, a], [, b]) => (b ?? -Number.MAX_VALUE) - (a ?? -Number.MAX_VALUE))
    .map(([name, value]) => [name, value === null ? "illegal" : formatNumber(value)]);
  const table = textTable({ kind: "table", head: ["move", "value"], rows });
  console.log(
    [drawBoard(board), ...(move ? [`Play ${move}.`, table] : ["No move is left."])].join("\n\n"),
  );
}

import type { UserCode } from "../../../../agents/user-code.js";
import type { Engine } from "../../kernel/engine.js";
import { formatBoard } from "../../rules/board.js";

/** Has a fault name the engine's board and, unless it is a hint, the episode and the move. */
export function describeFaults(module: UserCode, engine: Engine, isHint = false): void {
  module.position = () => {
    const { episode, moves, board } = engine.asking;
    const on = `on ${formatBoard(board)}`;
    return isHint ? on : `episode ${episode}, move ${moves + 1}, ${on}`;
  };
}

// Chess, from a rules library whose positions are a class that changes in place.
//   npm install chess.js
//   playout run ./chess.js --agent minimax:depth=2 --agent greedy --episodes 4 --max-moves 100
// The library makes about 2,000 moves a second, so give `mcts` short rollouts: `mcts:rollout=2`.
//   playout play ./chess.js --agent minimax:depth=2 --out chess.html

import { Chess, DEFAULT_POSITION } from "chess.js";
import { defineGame } from "playout";

const WORTH = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };
const GLYPHS = { w: [..."♙♘♗♖♕♔"], b: ["♟\ufe0e", ..."♞♝♜♛♚"] };

export default defineGame({
  name: "Chess",
  seats: 2,
  range: [0, 1],
  options: { fen: DEFAULT_POSITION },
  start: ({ options }) => new Chess(options.fen),
  // FEN has no history, so the repetition rule is left out. The fifty-move rule ends such games.
  copy: (chess) => new Chess(chess.fen(), { skipValidation: true }),
  apply: (chess, move) => void chess.move(move),
  turn: (chess) => "wb".indexOf(chess.turn()),
  moves: (chess) =>
    chess.isDrawByFiftyMoves() || chess.isInsufficientMaterial() ? [] : chess.moves(),
  scores: (chess) => (!chess.isCheckmate() ? [0.5, 0.5] : chess.turn() === "w" ? [0, 1] : [1, 0]),
  heuristic(chess, { seat }) {
    const pieces = chess.board().flat().filter(Boolean);
    return pieces.reduce(
      (sum, { type, color }) => sum + (color === "wb"[seat] ? 1 : -1) * WORTH[type],
      0,
    );
  },
  show: (chess) => chess.ascii(),
  render(chess, { seat }) {
    // Each seat sees its own pieces at the bottom.
    const turned = (list) => (seat === 0 ? list : list.toReversed());
    const place = ([file, rank]) => [
      turned([..."abcdefgh"]).indexOf(file),
      turned([..."87654321"]).indexOf(rank),
    ];
    const moves = chess.moves({ verbose: true });
    return {
      look: "checkered",
      colors: ["white", "black"],
      grid: turned(chess.board()).map((row) =>
        turned(row).map((piece) => piece && GLYPHS[piece.color]["pnbrqk".indexOf(piece.type)]),
      ),
      path(san) {
        const { from, to } = moves.find((move) => move.san === san);
        return [place(from), place(to)];
      },
    };
  },
});

// The part of the kernel that <playout-2048> needs: one game at a time, with the built-in agents.

export { h0, h1, highestTile, legalMoves, setSize, slide } from "../board";
export { ALPHA_SCALE, BY_PLAYOUTS, BY_RULE, BY_SEARCH, hAlpha, setPolicy } from "../policy";
export { advance, agentMove, startGame, step } from "../scalar";
export { setDowngrade } from "../search/downgrade";
export { moveValues, positions } from "../search/expectimax";
export { askedLine, setLinesPlaced } from "../search/lines";
export { LINES, setSearch } from "../search/settings";
export { playoutMoves, setPlayouts } from "../simd/playouts";
export { board, episodeAt, movesAt, scoreAt, STATE_SIZE } from "../state";

// The host's functions are exported again only so that the compiler's typings include them.
export * from "./host";

export { h0, h1, highestTile, legalMoves, setSize, slide } from "./board";
export { setDowngrade } from "./search/downgrade";
export { ALPHA_SCALE, BY_PLAYOUTS, BY_RULE, BY_SEARCH, hAlpha, setPolicy } from "./policy";
export { CAPACITY, highestTileColumn, movesColumn, scoreColumn } from "./results";
export { advance, agentMove, playScalar, startGame, step } from "./scalar";
export { moveValues, positions } from "./search/expectimax";
export { askedLine, setLinesPlaced } from "./search/lines";
export { askedBoard } from "./search/position";
export { BOARD, COMPILED, LINES, NETWORK, setSearch } from "./search/settings";
export { EXPONENT_LIMIT, slideRows, slidRows } from "./slide";
export { playSimd, showAskedLane } from "./simd/play";
export { choiceQuads } from "./simd/valued/boards";
export { askedChoice, choiceValues } from "./simd/valued/values";
export { playoutMoves, setPlayouts } from "./simd/playouts";
export { board, episodeAt, movesAt, scoreAt, STATE_SIZE } from "./state";
export { actions, boards, episodes, finalBoards, finalScores, masks } from "./vector";
export { allocateGames, BYTES_PER_GAME, resetGames, stepGames } from "./vector";
export { afterRewards, afterstates, findAfterstates } from "./vector";
export { rewards, scores, terminated } from "./vector";

export { BLOCKED, countMaps, counts, LENGTHS, OUTCOMES, STARTS_IN_ZONE } from "./census";
export { expanded, seen, setTracing, trace } from "./expansions";
export { generate } from "./generator";
export { DEAD } from "./leg";
export { CELL, CHEST, DAVY, KRAKEN, places, plainCell, ROCK, TORTUGA } from "./map";
export { ASTAR, BACKTRACKING, BOUNDED_BACKTRACKING } from "./solve";
export { expandedDirect, expandedToTortuga, path, solve, solveRepeatedly } from "./solve";

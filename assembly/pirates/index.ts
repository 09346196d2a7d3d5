export { BLOCKED, countMaps, counts, STARTS_IN_ZONE } from "./census";
export { generate } from "./generator";
export { CELL, DEAD, expanded, places, plainCell, setTracing, trace } from "./sea";
export { expandedDirect, expandedToTortuga, path, seen, solve, solveRepeatedly } from "./voyage";

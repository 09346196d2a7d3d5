export { costs, layOut, planes, reserve } from "./terrain";
export { nearestReached, search, trace } from "./search";

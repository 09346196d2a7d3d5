// The inner loops of bindings/stats/counting/. One thread counts all of a run's rows, so these set
// how many threads it can feed.

export { addPairs, sums } from "./differences";
export { counts, countFloats, countWords } from "./frequencies";
export { CAPACITY, values } from "./values";

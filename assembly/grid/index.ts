export { addGoal, beginField, fillField } from "./field";
export { prepare } from "./hierarchy/prepare";
export { describeCosts } from "./measure";
export { addStart } from "./nodes";
export { search, trace } from "./search";
export { reserve, select, setCell } from "./terrain";

// The network's kernel. Its memory is shared, and each thread has an instance of its own on it. So
// an instance may start while others are at work: all that it writes then is what is there already.

export { MAX_THREADS, movesMade, train } from "./train";
export { addTuple, setOptimism, value, weights } from "./tuples";

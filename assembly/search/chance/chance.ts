// The streams of the chance module, and its exports as other modules import them.

/** Stands in for the game's chances during a search. */
export const SEARCH = 0;
/** Restarted before each use, so that `sample` gives one state for all that look the same. */
export const FIXED = 1;
/** The real chances of a game that is played in WASM. */
export const GAME = 2;
export const STREAMS = 3;

export declare function select(stream: i32): void;
export declare function seed(a: u32, b: u32, c: u32): void;
export declare function spread(index: i32, count: i32, offset: f64): void;
export declare function random(): f64;
export declare function draws(): i32;

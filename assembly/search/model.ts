// What the searches know of a game. States stay on the other side, in numbered slots. board/
// provides these functions for compiled rules, and bindings/agents/search/script-model.ts for JavaScript.

/** The code of the moves that have been staged. */
export const JOINT = 1 << 29;

/** Puts the position to search in a slot. What the searching seat cannot see is drawn anew. */
export declare function restart(slot: i32): void;
/** Lists the moves of the first seat to move, and returns their number: 0 at the end. */
export declare function list(slot: i32): i32;
/** The code of a listed move. */
export declare function move(slot: i32, index: i32): i32;
/** The seats to move in a listed slot, one bit each. */
export declare function movers(slot: i32): i32;
/** Where several seats move, the number of moves that one of them has. */
export declare function choices(slot: i32, seat: i32): i32;
/** Where several seats move, sets one's move. `play` then takes the code JOINT. */
export declare function stage(slot: i32, seat: i32, index: i32): void;
/** Returns whether the move drew a random number. `to` may be `from`. */
export declare function play(to: i32, from: i32, code: i32): bool;
/** Plays a move without chance in slot 0. The result may be cached under `node`. */
export declare function follow(code: i32, node: usize): void;
/** Plays random moves until the game ends and returns their number, or -1 after `limit`. */
export declare function playOut(slot: i32, limit: i32, seed: u32): i32;
export declare function score(slot: i32, seat: i32): f64;
export declare function heuristic(slot: i32, seat: i32): f64;
/** A 53-bit hash of the state, or 0 if states cannot be compared. */
export declare function hash(slot: i32): f64;
/** Likewise, of what a seat to move can see and of its moves. The slot is listed. */
export declare function viewHash(slot: i32, seat: i32): f64;
/** Shows that the search is alive. Returns the steps until the next call, or 0 if time is up. */
export declare function tick(): i32;

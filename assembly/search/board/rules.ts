// The exports of a compiled game.

export declare function start(state: usize): void;
export declare function turn(state: usize): i32;
export declare function moves(state: usize, out: usize): i32;
export declare function play(state: usize, move: i32): void;
export declare function score(state: usize, seat: i32): f64;
export declare function heuristic(state: usize, seat: i32): f64;
export declare function sample(state: usize, seat: i32): void;

// What the kernel asks of JavaScript. Any of them may throw, which ends the call into the kernel.

/** `line` is four cells, the first in the lowest byte. */
export declare function judgeLine(line: u32): f64;
export declare function judgeBoard(cells: usize): f64;
/** `legal` has a bit for each move. */
export declare function chooseMove(legal: i32): i32;
/** Comes before each deep search, since a game of them is long. */
export declare function pulse(): void;

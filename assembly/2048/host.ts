// What the kernel asks of its host. Any of them may throw, which ends the call into the kernel.

/**
 * The value of the row or column in `askedLine`. `index` counts the rows and then the columns.
 * NaN is not kept, so the host can put off its answer.
 */
export declare function valueOfLine(index: i32): f64;
/** The value of the board in `askedBoard`. */
export declare function valueOfBoard(): f64;
/** Fills `choiceValues` from `choiceQuads`, for the choices whose bits are set in these two words. */
export declare function valueChoices(first: i32, second: i32): void;
/** A network or a user's WASM, linked directly. It gets cells 0 to 7 and 8 to 15, the first in the lowest byte. */
export declare function compiledValue(first: u64, second: u64): f64;
/** Throws, since `compiledValue` gave this value, which is not finite, for `askedBoard`. */
export declare function refuseValue(value: f64): void;
export declare function beginEpisode(seed: f64, episode: u32): void;
/** Comes often enough to show that no user's code has hung. */
export declare function heartbeat(): void;

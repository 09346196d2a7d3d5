// The exports of board/ and of the searches that a table calls.

export declare function searchFor(seat: i32): void;
export declare function begin(seat: i32, count: i32, random: f64, isAssessing: bool): void;
export declare function search(method: i32, budget: i32, setting: f64, rollout: i32): i32;

// The one import of compiled rules. It takes its module's name from this file.

export declare function random(): f64;

export const MAX_SEATS = 8;
export const MAX_DEPTH = 100;
/** Slots 0 to MAX_DEPTH hold a line of play. This one is for short uses in between. */
export const SPARE_SLOT = MAX_DEPTH + 1;
/** The default limit on the moves of a rollout. */
export const LONG_ROLLOUT = 1000;

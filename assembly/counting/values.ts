/** The caller copies the values to count here. There is room for this many f64. */
export const CAPACITY: i32 = 1 << 16;
export const values: usize = memory.data(8 * CAPACITY + 16, 16);

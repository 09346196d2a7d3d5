// A search's memory, which is all freed when the next begins, and a hash table of records in it.

const MAX_BYTES: usize = 1 << 29;
const SLOT_SIZE = 16;
const FIRST_SLOTS = 64;

let end: usize = 0;
/** Up to here, free memory is zero. */
let zeroed: usize = 0;
let slots: usize = 0;
let slotCount = 0;
let recordCount = 0;

export function clearMemory(): void {
  end = zeroed = (__heap_base + 63) & ~63;
  slots = allocate(SLOT_SIZE * FIRST_SLOTS);
  slotCount = FIRST_SLOTS;
  recordCount = 0;
}

/** Once it is, the searches add no more nodes. */
export function isFull(): bool {
  return end > MAX_BYTES;
}

/** A block of zeros. */
export function allocate(bytes: i32): usize {
  const block = end;
  end += (bytes + 15) & ~15;
  if (end > zeroed) {
    // Clearing costs a call out of WASM, so it is done for many blocks at once.
    const bound = end + 4096;
    const missing = i32(bound >> 16) + 1 - memory.size();
    if (missing > 0) memory.grow(missing + (memory.size() >> 1));
    memory.fill(zeroed, 0, bound - zeroed);
    zeroed = bound;
  }
  return block;
}

function slotFor(key: u64): usize {
  let index = i32(key);
  while (true) {
    const slot = slots + SLOT_SIZE * (index++ & (slotCount - 1));
    if (load<u64>(slot) == key || !load<usize>(slot, 8)) return slot;
  }
}

/** The record with this key, or 0. Keys are well mixed. */
export function find(key: u64): usize {
  return load<usize>(slotFor(key), 8);
}

export function insert(key: u64, record: usize): usize {
  if (2 * ++recordCount > slotCount) {
    const oldEnd = slots + SLOT_SIZE * slotCount;
    let old = slots;
    slots = allocate(SLOT_SIZE * (slotCount *= 2));
    for (; old < oldEnd; old += SLOT_SIZE) {
      if (load<usize>(old, 8)) v128.store(slotFor(load<u64>(old)), v128.load(old));
    }
  }
  const slot = slotFor(key);
  store<u64>(slot, key);
  store<usize>(slot, record, 8);
  return record;
}

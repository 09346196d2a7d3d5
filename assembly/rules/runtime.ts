// The memory manager of rules compiled from AssemblyScript. What a call allocates is freed when it
// returns, so temporary arrays and strings are nearly free. If the call has stored one of them in
// something older, such as a cache, all that it allocated is kept.

import { AL_MASK, OBJECT, OBJECT_MAXSIZE, TOTAL_OVERHEAD } from "rt/common";

/** All below this is kept. */
let kept: usize = __heap_base;
let end: usize = __heap_base;

export function __new(size: usize, id: u32): usize {
  const pointer = (end + TOTAL_OVERHEAD + AL_MASK) & ~AL_MASK;
  end = pointer + size;
  const missing = i32(end >> 16) + 1 - memory.size();
  if (size > OBJECT_MAXSIZE || end >> 31 || (missing > 0 && memory.grow(missing) < 0)) {
    throw new Error("out of memory");
  }
  const header = changetype<OBJECT>(pointer - TOTAL_OVERHEAD);
  header.rtId = id;
  header.rtSize = u32(size);
  return pointer;
}

export function __renew(pointer: usize, size: usize): usize {
  const header = changetype<OBJECT>(pointer - TOTAL_OVERHEAD);
  const moved = __new(size, header.rtId);
  memory.copy(moved, pointer, min<usize>(size, header.rtSize));
  return moved;
}

export function __alloc(size: usize): usize {
  // Nothing tracks where the address of unmanaged memory goes.
  return __pin(__new(size, 0));
}

export function __realloc(pointer: usize, size: usize): usize {
  return __pin(__renew(pointer, size));
}

export function __pin(pointer: usize): usize {
  kept = end;
  return pointer;
}

export function __link(parent: usize, child: usize, _isMultiple: bool): void {
  if (parent < kept && child > kept) kept = end;
}

export function __visit(pointer: usize, _cookie: u32): void {
  if (pointer > kept) kept = end;
}

export function __hasAllocated(): bool {
  return end != kept;
}

/** Ends a call. */
export function __collect(): void {
  __visit_globals(0);
  end = kept;
}

export function __free(_pointer: usize): void {}
export function __unpin(_pointer: usize): void {}

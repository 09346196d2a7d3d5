// From keys and swipes to moves.

import type { Move } from "../rules/board.js";
import { followDrag } from "../../../web/base/gestures.js";

const KEYS: Partial<Record<string, Move>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowRight: "right",
  ArrowLeft: "left",
  KeyW: "up",
  KeyS: "down",
  KeyD: "right",
  KeyA: "left",
};

const SWIPE_PIXELS = 24;

export function moveOfKey(event: KeyboardEvent): Move | undefined {
  if (event.altKey || event.ctrlKey || event.metaKey) return undefined;
  // Letters go by their place, which is the same on every layout.
  return KEYS[event.key] ?? KEYS[event.code];
}

/** Follows a press, and makes one move as soon as it has gone far enough. */
export function followSwipe(down: PointerEvent, make: (move: Move) => void): void {
  let made = false;
  followDrag(down, ({ clientX, clientY }) => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    if (made || Math.hypot(x, y) < SWIPE_PIXELS) return;
    made = true;
    if (Math.abs(x) > Math.abs(y)) make(x > 0 ? "right" : "left");
    else make(y > 0 ? "down" : "up");
  });
}

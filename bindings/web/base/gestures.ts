// Which presses and keys are a board's, and which are left to the page.

/** The boxes that scroll an element, through any slots and shadow roots, apart from the viewport. */
function scrollersAround(element: Element): Element[] {
  const { body, documentElement: root } = document;
  const parent =
    element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  if (!parent || parent === root || getComputedStyle(element).position === "fixed") return [];
  // The body's overflow applies to the viewport, unless the root has one of its own.
  if (parent === body && getComputedStyle(root).overflow === "visible") return [];
  const { overflowX, overflowY } = getComputedStyle(parent);
  const scrolls =
    (parent.scrollHeight > parent.clientHeight && /auto|scroll/.test(overflowY)) ||
    (parent.scrollWidth > parent.clientWidth && /auto|scroll/.test(overflowX));
  return [...(scrolls ? [parent] : []), ...scrollersAround(parent)];
}

export function isInView(element: Element): boolean {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  const views = scrollersAround(element).map((box) => box.getBoundingClientRect());
  return [new DOMRect(0, 0, innerWidth, innerHeight), ...views].every(
    (view) => bottom > view.top && top < view.bottom && right > view.left && left < view.right,
  );
}

/** Where there is anything to scroll, a finger scrolls it, until a tap gives the element the focus. */
export function takesPress({ currentTarget, pointerType, button }: PointerEvent): boolean {
  const board = currentTarget as HTMLElement;
  if (button !== 0) return false;
  if (pointerType === "mouse") return true;
  const scrolls =
    document.scrollingElement!.scrollHeight > innerHeight ||
    scrollersAround(board).length > 0 ||
    top !== self;
  if (scrolls && !(board.getRootNode() as ShadowRoot).activeElement) return false;
  board.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  return true;
}

/** Fixes the height of every box around a pressed board, so that no changing text can move it. */
export function holdLayout({ target }: PointerEvent): void {
  const holds: Animation[] = [];
  let box = (target as Element).closest(".board, [part=board]");
  for (; box; box = box.parentElement) {
    for (const sibling of box.parentNode!.children) {
      // The computed height is rounded, and layout would round it down again.
      const height = `calc(${getComputedStyle(sibling).height} + 0.005px)`;
      holds.push(sibling.animate({ height: [height, height] }, { duration: Infinity }));
    }
  }
  const pressed = new AbortController();
  const release = (): void => (pressed.abort(), holds.forEach((hold) => hold.cancel()));
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, release, { capture: true, signal: pressed.signal });
  }
}

/** Keeps the page still under a finger whose press the board has taken. */
export const keepTouch = {
  passive: false,
  handleEvent(event: TouchEvent): void {
    if ((event.currentTarget as Element).matches(":focus")) event.preventDefault();
  },
};

/** Reports each move of a pressed pointer, and then its end. */
export function followDrag(
  down: PointerEvent,
  move: (event: PointerEvent) => void,
  end?: (released: boolean) => void,
): void {
  const target = down.currentTarget as HTMLElement;
  let released = false;
  target.setPointerCapture(down.pointerId);
  target.onpointermove = (event) => event.pointerId === down.pointerId && move(event);
  target.onpointerup = () => (released = true);
  target.onlostpointercapture = () => {
    target.onpointermove = target.onlostpointercapture = null;
    end?.(released);
  };
}

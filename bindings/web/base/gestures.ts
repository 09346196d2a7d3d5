// Which presses and keys are a board's, and which are left to the page.

/** The boxes around an element that scroll, through any shadow roots. */
function scrollersAround(element: Element): Element[] {
  const parent = element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  if (!parent || parent === document.documentElement) return [];
  const scrolls =
    parent.scrollHeight > parent.clientHeight &&
    /auto|scroll/.test(getComputedStyle(parent).overflowY);
  return [...(scrolls ? [parent] : []), ...scrollersAround(parent)];
}

export function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  const views = scrollersAround(element).map((box) => box.getBoundingClientRect());
  return [{ top: 0, bottom: innerHeight }, ...views].every(
    (view) => bottom > view.top && top < view.bottom,
  );
}

/** Where there is anything to scroll, a finger scrolls it, until a tap gives the board the focus. */
export function takesPress({ currentTarget, pointerType, button }: PointerEvent): boolean {
  const board = currentTarget as HTMLElement;
  if (button !== 0) return false;
  if (pointerType === "mouse" || board.matches(":focus")) return true;
  const { scrollHeight } = document.documentElement;
  if (scrollHeight > innerHeight || scrollersAround(board).length > 0 || top !== self) return false;
  board.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  return true;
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

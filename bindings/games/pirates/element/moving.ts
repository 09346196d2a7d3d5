// Moving the objects, by pointer and by arrow keys.

import { brokenRule, columnOf, type MapObject, type PirateMap } from "../rules/map.js";
import { rowOf, SIDE } from "../rules/map.js";
import { followDrag } from "../../../web/base/gestures.js";

const ARROWS: Partial<Record<string, [down: number, right: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The next cell that way where the piece may stand; or else the nearest, to be told why not. */
export function cellByKey(key: string, map: PirateMap, piece: MapObject): number | undefined {
  if (!ARROWS[key]) return undefined;
  const [down, right] = ARROWS[key];
  const ahead = Array.from({ length: SIDE - 1 }, (_, i) => [
    rowOf(map[piece]) + down * (i + 1),
    columnOf(map[piece]) + right * (i + 1),
  ])
    .filter((place) => place.every((index) => index >= 0 && index < SIDE))
    .map(([row, column]) => row * SIDE + column);
  return ahead.find((cell) => !brokenRule({ ...map, [piece]: cell })) ?? ahead[0] ?? map[piece];
}

/** Reports each cell that a pressed piece is dragged over. */
export function dragPiece(down: PointerEvent, over: (cell: number) => void): void {
  const board = (down.currentTarget as HTMLElement).parentElement!;
  const move = ({ clientX, clientY }: PointerEvent): void => {
    const { x, y, width } = board.getBoundingClientRect();
    const index = (offset: number): number =>
      Math.max(0, Math.min(SIDE - 1, Math.floor((offset / width) * SIDE)));
    over(index(clientY - y) * SIDE + index(clientX - x));
  };
  followDrag(down, move);
}

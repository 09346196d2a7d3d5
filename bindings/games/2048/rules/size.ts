import type { Size } from "../kernel/types.js";
import { type Schemas, setting, wholeNumber } from "../../../core/settings.js";
import { MAX_SIDE, MIN_SIDE } from "./board.js";

const side = wholeNumber(MIN_SIDE, MAX_SIDE);

export const sizeSettings: Schemas<Size> = {
  rows: setting(side, 4, "The height of the board"),
  columns: setting(side, 4, "The width of the board"),
};

export const isFourByFour = ({ rows, columns }: Size): boolean => rows === 4 && columns === 4;

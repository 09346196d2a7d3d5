// playout/elements/grid

import { define } from "../../../web/base/element.js";
import { GridElement } from "./element.js";
import type { PlayoutGrid } from "./types.js";

export type { PlayoutGrid };

define("playout-grid", GridElement);

declare global {
  interface HTMLElementTagNameMap {
    "playout-grid": PlayoutGrid;
  }
}

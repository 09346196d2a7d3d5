// playout/elements/2048

import { define } from "../../../web/base/element.js";
import { Element2048 } from "./element.js";
import type { Playout2048 } from "./types.js";

export type { Playout2048 };

define("playout-2048", Element2048);

declare global {
  interface HTMLElementTagNameMap {
    "playout-2048": Playout2048;
  }
}

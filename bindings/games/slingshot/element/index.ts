// playout/elements/slingshot

import { define } from "../../../web/base/element.js";
import { SlingshotElement } from "./element.js";
import type { PlayoutSlingshot } from "./types.js";

export type { PlayoutSlingshot };

define("playout-slingshot", SlingshotElement);

declare global {
  interface HTMLElementTagNameMap {
    "playout-slingshot": PlayoutSlingshot;
  }
}

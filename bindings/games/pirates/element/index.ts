// playout/elements/pirates

import { define } from "../../../web/base/element.js";
import { PiratesElement } from "./element.js";
import type { PlayoutPirates } from "./types.js";

export type { PlayoutPirates };

define("playout-pirates", PiratesElement);

declare global {
  interface HTMLElementTagNameMap {
    "playout-pirates": PlayoutPirates;
  }
}

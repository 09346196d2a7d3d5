// playout/elements/game

import { define } from "../base/element.js";
import { GameElement } from "./element.js";
import type { PlayoutGame } from "./types.js";

export type { PlayoutGame };

define("playout-game", GameElement);

declare global {
  interface HTMLElementTagNameMap {
    "playout-game": PlayoutGame;
  }
}

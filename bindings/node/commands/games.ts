// The commands that games have of their own, in the order of the help.

import { define as game2048 } from "./2048/index.js";
import { define as grid } from "./grid/index.js";
import { define as pirates } from "./pirates/index.js";
import { define as slingshot } from "./slingshot/index.js";

export const GAME_COMMANDS = [game2048, pirates, grid, slingshot];

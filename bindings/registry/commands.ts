// The commands that games have of their own, in the order of the help.

import { define as game2048 } from "../games/2048/commands/index.js";
import { define as grid } from "../games/grid/commands/index.js";
import { define as pirates } from "../games/pirates/commands/index.js";
import { define as slingshot } from "../games/slingshot/commands/index.js";

export const GAME_COMMANDS = [game2048, pirates, grid, slingshot];

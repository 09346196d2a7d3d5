// The games' tabs in the playground, in their order. Each is loaded when it opens.

import type { PlaygroundGame } from "../web/base/playground-game.js";

type Tab = [name: string, title: string, load: () => Promise<{ playground: PlaygroundGame }>];

export const GAME_TABS: Tab[] = [
  ["2048", "2048", () => import("../games/2048/playground.js")],
  ["pirates", "Pirates", () => import("../games/pirates/playground.js")],
  ["slingshot", "Slingshot", () => import("../games/slingshot/playground.js")],
  ["grid", "Grid", () => import("../games/grid/playground.js")],
];

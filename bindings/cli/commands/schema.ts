import { experimentSchema } from "../../experiment/json-schema.js";
import { GAME_NAMES, loadGame } from "../../registry/games.js";
import { printJson } from "../../node/output.js";

export async function schema(): Promise<void> {
  printJson(experimentSchema(await Promise.all(GAME_NAMES.map((name) => loadGame(name)))));
}

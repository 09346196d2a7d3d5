export { GameState as Match } from "./state.js";

export { parseShots } from "../formats/shots.js";
export { levelsOf, type Options } from "./episode.js";

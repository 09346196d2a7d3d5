export { type Checkpoint as Lesson, isFinished } from "./checkpoint.js";

export * from "./run/executor.js";
export * from "./run/prepare.js";
export * from "./run/run.js";

// What scripts/build.js supplies.

/** A WASM module in base64, a worker's script, or the bundled levels in JSON. */
declare module "#build/*" {
  const text: string;
  export default text;
}

declare module "#build/box2d" {
  export { default } from "box2d3-wasm";
}

declare const PLAYOUT_VERSION: string;

/** The worker's half of workerpool, without the pool and its Node imports. */
declare module "workerpool/src/worker.js" {
  export function add(methods: Record<string, (...parameters: never[]) => unknown>): void;
  export function emit(payload: unknown): void;
}

// What scripts/build.js supplies.

/** A WASM module in hex (Box2D in base64), a worker's script, or the bundled levels in JSON. */
declare module "#build/*" {
  const text: string;
  export default text;
}

declare module "#build/box2d" {
  export { default } from "box2d3-wasm";
}

declare const PLAYOUT_VERSION: string;

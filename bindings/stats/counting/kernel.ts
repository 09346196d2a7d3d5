import type * as Exports from "#build/kernels/counting";
import wasm from "#build/wasm/counting";
import { wasmModule } from "../../core/wasm.js";

const instantiate = wasmModule<typeof Exports>(wasm);
let shared: typeof Exports | undefined;

/** It keeps nothing between calls, so all tallies share it. */
export const countingKernel = (): typeof Exports => (shared ??= instantiate());

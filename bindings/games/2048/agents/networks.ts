// The networks that `ntuple` plays by, each held once in a process.

import { InputError, within } from "../../../core/errors.js";
import type { AgentConfig } from "../../../core/game.js";
import type { Input, Inputs } from "../../../core/inputs.js";
import { isWeights, readWeights, type Weights } from "../formats/weights.js";
import { Network, type SharedNetwork } from "../kernel/network.js";
import type { Evaluator } from "../kernel/types.js";

interface Loaded {
  /** An engine keeps its evaluator's identity, so this is made once. */
  evaluator: Evaluator;
  shared: SharedNetwork;
}

/** By digest. A network takes up to 256 MB, so those of earlier runs make way. */
const loaded = new Map<string, Loaded>();
/** Checking a file reads all of it, and that need not be done again to load it. */
const checked = new WeakMap<Input, Weights>();

function weightsIn(input: Input): Weights {
  const { source, files } = input;
  if (files.length > 1) throw new InputError(`${source} holds several networks: name one`);
  if (!checked.has(input))
    checked.set(
      input,
      within(source, () => readWeights(files[0].bytes)),
    );
  return checked.get(input)!;
}

function networkOf(input: Input): Network {
  if ("shared" in input) return new Network(input.shared as SharedNetwork);
  const { header, fill } = weightsIn(input);
  const network = new Network({ shape: header, coherence: false });
  fill(network.numbers);
  return network;
}

function load(input: Input, digest: string): Loaded {
  if (!loaded.has(digest)) {
    const { value, shared } = networkOf(input);
    loaded.set(digest, { evaluator: { network: value }, shared });
  }
  return loaded.get(digest)!;
}

function digestOf(inputs: Inputs, { parameters }: AgentConfig): string {
  for (const held of loaded.keys()) if (!(held in inputs)) loaded.delete(held);
  if (parameters.weights) return String(parameters.weights);
  throw new InputError("ntuple needs weights=FILE; make one with: playout 2048 train");
}

export function checkNetwork(inputs: Inputs, agent: AgentConfig): void {
  const digest = digestOf(inputs, agent);
  if (!loaded.has(digest)) weightsIn(inputs[digest]);
}

export function networkIn(inputs: Inputs, agent: AgentConfig): Evaluator {
  const digest = digestOf(inputs, agent);
  return load(inputs[digest], digest).evaluator;
}

/** A network as its memory, in place of its file. A page can send that only if it is isolated. */
export function share(input: Input, digest: string): Input {
  if (globalThis.crossOriginIsolated === false || !isWeights(input.files[0].bytes)) return input;
  return { source: input.source, files: [], shared: load(input, digest).shared };
}

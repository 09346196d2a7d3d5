// Compiled rules as a definition like any other, so that matches, checks and users' agents need no
// other code for them.

import { refuse } from "../../core/errors.js";
import { quickStream, type Random } from "../../core/random.js";
import { Fault } from "../../core/thrown.js";
import type { Settings } from "../../core/values.js";
import type { CompiledGame } from "../rules.js";
import type { Definition } from "../script.js";
import { type Exports, instantiate, reserve, textAt } from "./instance.js";
import { type Codec, codecAt, type Fields, manifestOf } from "./states.js";

const MAX_MOVES = 4096;
/** Past the streams of the game, the seats and the opening. */
const VIEW_STREAM = 16;

/** Returns a maker of definitions. They share one instance, and each has the seed of its own game. */
function configure(compiled: CompiledGame): () => Definition {
  const { module, options } = compiled;
  let exports: Exports, codec: Codec, at: number, out: number;
  let isBroken = true;
  let random: Random | undefined;
  /** The state that is in the instance's memory, and its bytes. */
  let held: Fields | undefined, heldBytes: Uint8Array;

  function load(): void {
    exports = instantiate(module, options, () => {
      if (random) return random();
      throw new Fault("calls random, which only start, play and sample may do");
    });
    const size = (exports.stateBytes() + 15) & ~15;
    at = reserve(exports, size + 8 * MAX_MOVES);
    out = at + size;
    codec = codecAt(at, module, exports);
    heldBytes = codec.block().slice();
    held = undefined;
  }

  /** With `chance`, the function may change the state, and the new one is returned. */
  function call<Result = number>(name: string, state?: Fields, value = 0, chance?: Random): Result {
    // A trap can leave the module's own stack and heap in any state.
    if (isBroken) load();
    isBroken = true;
    if (!state || state !== held) {
      codec.write((held = state));
      heldBytes.set(codec.block());
    }
    random = chance;
    const result = exports[name](at, name === "moves" ? out : value);
    const bytes = codec.block();
    if (chance) {
      held = codec.read();
      heldBytes.set(bytes);
    }
    for (let i = 0; i < bytes.length; i++)
      if (bytes[i] !== heldBytes[i]) throw new Fault("changes the state");
    isBroken = false;
    return (chance ? held : result) as Result;
  }

  function moves(state: Fields): number[] {
    const count = call("moves", state);
    if (count >>> 0 !== count || count > MAX_MOVES)
      throw new Fault(`gave ${count} moves, and the limit is ${MAX_MOVES}`);
    return [...new Int32Array(exports.memory.buffer, out, count)];
  }

  load();
  isBroken = false;
  const { minScore, maxScore, show, heuristic, sample } = exports! as Partial<Exports>;
  const seats = exports!.seats();
  if (seats > 1 && !exports!.turn) refuse("it does not export turn");
  const turn = (state: Fields): number => (seats > 1 ? call("turn", state) : 0);
  const range = [minScore?.() ?? -Infinity, maxScore?.() ?? Infinity] as const;

  return () => {
    let seed: number, episode: number;
    const definition: Definition<Fields> = {
      compiled,
      seats,
      range,
      startStream(stream, ...given) {
        [seed, episode] = given;
        stream.startQuickly(...given);
      },
      start: (given) => call("start", undefined, 0, given.random),
      turn,
      moves,
      play: (state, move, chance) => call("play", state, move as number, chance),
      scores: (state) => Array.from({ length: seats }, (_, seat) => call("score", state, seat)),
      show: show && ((state) => textAt(exports, call("show", state))),
      heuristic: heuristic && ((state, { seat }) => call("heuristic", state, seat)),
      // A seat is shown a state in which all that it cannot see has been drawn anew.
      view:
        sample &&
        ((state, seat) =>
          call("sample", state, seat, quickStream(seed, episode, VIEW_STREAM + seat))),
      sample:
        sample && ((view, chance) => call("sample", view as Fields, turn(view as Fields), chance)),
    };
    return definition as Definition;
  };
}

/** The definition of compiled rules, with their default options. `withOptions` sets others. */
export function compiledRules(bytes: BufferSource, link?: CompiledGame["link"]): Definition {
  if (!WebAssembly.validate(bytes)) refuse("it is not valid WebAssembly");
  const module = new WebAssembly.Module(bytes);
  const exports = instantiate(module, {}, Math.random);
  const { name, booleans } = manifestOf(module);
  const defaults: Settings = {};
  for (const key of Object.keys(exports)) {
    const option = key.slice("get_".length);
    if (key !== `get_${option}` || !exports[`set_${option}`]) continue;
    defaults[option] = booleans?.includes(option) ? exports[key]() > 0 : exports[key]();
  }
  let lastKey: string, define: () => Definition;
  function withOptions(options: Settings): Definition {
    const key = JSON.stringify(options);
    if (key !== lastKey) define = configure({ module, options, link });
    lastKey = key;
    return define();
  }
  return { ...withOptions(defaults), name, options: defaults, withOptions };
}

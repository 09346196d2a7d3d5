// Writes the entry of a game in AssemblyScript: the exports of compiled rules, which call the user's
// functions. A state must be one flat block, so each array of `State` is laid out after its fields.
// The pointers to them are set before each call and cleared after it.

/** What the user's file declares. */
export interface Outline {
  /** The name that imports it. */
  module: string;
  functions: string[];
  constants: string[];
  /** An exported `let` is an option. */
  options: string[];
  fields: { name: string; isArray: boolean; place: string }[];
  /** Where each export is, as a message begins. */
  places: Record<string, string>;
}

/** Each function of a game: its parameters after the state, and its result. */
const FUNCTIONS: Record<string, [string, string]> = {
  start: ["", "void"],
  turn: ["", "i32"],
  moves: [", legal: Moves", "void"],
  play: [", move: i32", "void"],
  score: [", seat: i32", "f64"],
  heuristic: [", seat: i32", "f64"],
  sample: [", seat: i32", "void"],
  show: ["", "string"],
};
export const NEEDED = ["moves", "play", "score"];

export function signatureOf(name: string): string | undefined {
  if (!Object.hasOwn(FUNCTIONS, name)) return undefined;
  return `export function ${name}(state: State${FUNCTIONS[name][0]}): ${FUNCTIONS[name][1]}`;
}

function exportOf(name: string): string {
  const [parameters, result] = FUNCTIONS[name];
  const call = `game.${name}(open(at)${parameters.replace(/:.*/, "")})`;
  const head = `export function ${name}(at: usize${parameters})`;
  if (name === "start") return `${head}: void { reset(at); ${call}; close(at); }`;
  if (name === "moves")
    return `${head}: i32 { legal.clear(); ${call}; close(at); return legal.length; }`;
  return result === "void"
    ? `${head}: void { ${call}; close(at); }`
    : `${head}: ${result} { const result: ${result} = ${call}; close(at); return result; }`;
}

export function entryFor({ module, functions, constants, options, fields }: Outline): string {
  const arrays = fields.filter(({ isArray }) => isArray);
  const forArrays = (write: (name: string, place: string) => string): string =>
    arrays.map(({ name }) => write(name, `offsetof<State>("${name}")`)).join("\n");
  const has = (name: string): boolean => constants.includes(name);
  const places = fields.flatMap(({ name, isArray }) =>
    isArray ? [`at_${name}`, `initial!.${name}.length`] : [`i32(offsetof<State>("${name}"))`, "-1"],
  );
  const seats = functions.includes("seats") ? "game.seats()" : has("seats") ? "game.seats" : "1";
  return `import * as game from "${module}";
import { State } from "${module}";
import { Moves } from "playout/assembly";

/** A new State, and the same as a block. */
let initial: State | null = null;
let first: usize = 0;
let bytes = 0;
${forArrays((name) => `let at_${name} = 0, bytes_${name} = 0;`)}

export function stateBytes(): i32 {
  if (bytes) return bytes;
  const state = changetype<usize>((initial = new State()));
  bytes = i32(offsetof<State>());
  ${forArrays(
    (name, place) => `bytes_${name} = load<i32>(load<usize>(state, ${place}) - 4);
    at_${name} = (bytes + 11) & ~7;
    bytes = at_${name} + bytes_${name};`,
  )}
  first = heap.alloc(bytes + 16);
  memory.fill(first, 0, bytes + 16);
  memory.copy(first, state, offsetof<State>());
  ${forArrays(
    (name, place) => `memory.copy(first + at_${name}, load<usize>(state, ${place}), bytes_${name});
    store<usize>(first, 0, ${place});`,
  )}
  return bytes;
}

@inline function reset(at: usize): void {
  for (let i = 0; i < bytes; i += 16) v128.store(at + i, v128.load(first + i));
}

@inline function open(at: usize): State {
  ${forArrays(
    (name, place) => `store<usize>(at, at + at_${name}, ${place});
    store<i32>(at + at_${name} - 4, bytes_${name});`,
  )}
  return changetype<State>(at);
}

@inline function close(at: usize): void {
  ${forArrays(
    (
      name,
      place,
    ) => `if (load<usize>(at, ${place}) != at + at_${name}) abort("state.${name} cannot be replaced: change its elements");
    store<usize>(at, 0, ${place});
    store<i32>(at + at_${name} - 4, 0);`,
  )}
  if (__hasAllocated()) __collect();
}

export function layout(index: i32): i32 { return [${places.join(", ")}][index]; }

function typeOf<Type>(_value: Type): string { return nameof<Type>(); }
export function fieldTypes(): string[] { return [${fields.map(({ name }) => `typeOf(initial!.${name})`)}]; }
export function optionTypes(): string[] { return [${options.map((name) => `typeOf(option_${name})`)}]; }
export function seats(): i32 { return ${seats}; }
${has("name") ? "export function name(): string { return game.name; }" : ""}
${has("range") ? "export function minScore(): f64 { return f64(game.range[0]); }" : ""}
${has("range") ? "export function maxScore(): f64 { return f64(game.range[1]); }" : ""}
${functions.includes("start") ? "" : "export function start(at: usize): void { reset(at); }"}
${functions.filter(signatureOf).map(exportOf).join("\n")}

function convert<Type>(like: Type, value: f64): Type { return <Type>value; }
${options
  .map(
    (name) => `import { ${name} as option_${name} } from "${module}";
    export function get_${name}(): f64 { return f64(option_${name}); }
    export function set_${name}(value: f64): void { option_${name} = convert(option_${name}, value); }`,
  )
  .join("\n")}
`;
}

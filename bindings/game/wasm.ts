/** A constant that a kernel exports: a size, or an address in its memory. */
export interface Constant {
  readonly value: number;
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** Returns a maker of instances. It compiles at the first call, so importing a game is free. */
export function wasmModule<Exports>(hex: string): (imports?: WebAssembly.Imports) => Exports {
  let compiled: WebAssembly.Module | undefined;
  return (imports) => {
    compiled ??= new WebAssembly.Module(
      Uint8Array.from(hex.match(/../g)!, (pair) => parseInt(pair, 16)),
    );
    return new WebAssembly.Instance(compiled, imports).exports as Exports;
  };
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** As scripts/build/kernels.js writes it. */
const byteOf = (code: string): number =>
  84 * ("|}~".indexOf(code[0]) + 1) + ((code.charCodeAt(code.length - 1) - 13) % 84);

/** Returns a maker of instances. It compiles at the first call, so importing a game is free. */
export function wasmModule<Exports>(text: string): (imports?: WebAssembly.Imports) => Exports {
  let compiled: WebAssembly.Module | undefined;
  return (imports) => {
    compiled ??= new WebAssembly.Module(Uint8Array.from(text.match(/[|}~]?./g)!, byteOf));
    return new WebAssembly.Instance(compiled, imports).exports as Exports;
  };
}

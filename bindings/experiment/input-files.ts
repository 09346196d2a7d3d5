// Reads the files that an experiment names, each once.

import { isProgram, isWasm, MODULE_ENDING } from "../agents/kinds.js";
import { digestOf, type FileReader, type Input, type Inputs } from "../core/inputs.js";
import { type Settings } from "../core/values.js";
import { fileSettings, type Schemas } from "../core/settings.js";

/** Gives a JavaScript module its factory. Threads get it ready made, and so need no parser. */
export async function withFactory(input: Input, isModule: boolean): Promise<Input> {
  if (!isModule) return input;
  const { source, files } = input;
  const { factoryOf } = await import("../agents/transports/factory.js");
  return { ...input, factory: factoryOf(new TextDecoder().decode(files[0].bytes), source) };
}

export class InputFiles {
  /** All that has been read, by digest. */
  readonly inputs: Inputs = {};
  readonly #digests = new Map<string, string>();

  constructor(private readonly read: FileReader) {}

  async digestOf(source: string, ending = MODULE_ENDING): Promise<string> {
    const known = this.#digests.get(ending + source);
    if (known) return known;
    const files = await this.read(source, ending);
    const digest = digestOf(files);
    const input = { source, files };
    const isModule = ending === MODULE_ENDING && !isProgram(input) && !isWasm(input);
    this.inputs[digest] ??= await withFactory(input, isModule);
    this.#digests.set(ending + source, digest);
    return digest;
  }

  /** The settings, with a digest in place of each that names files. */
  async withDigests(schemas: Schemas<Settings>, settings: Settings): Promise<Settings> {
    const result = { ...settings };
    for (const [name, value] of Object.entries(settings)) {
      const ending = fileSettings.get(schemas[name]);
      if (ending && value) result[name] = await this.digestOf(String(value), ending);
    }
    return result;
  }
}

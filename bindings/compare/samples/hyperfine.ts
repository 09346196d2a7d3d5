// The times in the file that `hyperfine --export-json` writes.

import * as z from "zod/mini";
import { InputError } from "../../core/errors.js";
import { plainName } from "../sheet/column.js";
import { chosenOf } from "../columns/names.js";
import { Fault, type Samples } from "./samples.js";

const schema = z.object({
  results: z
    .array(
      z.object({
        command: z.string(),
        times: z.array(z.number()),
        /** Null for a run that a signal ended. */
        exit_codes: z.optional(z.array(z.nullable(z.number()))),
      }),
    )
    .check(z.minLength(1)),
});

function resultsIn(text: string): z.infer<typeof schema>["results"] {
  try {
    return schema.parse(JSON.parse(text)).results;
  } catch (error) {
    const why =
      error instanceof SyntaxError
        ? "it is not valid JSON"
        : "it has no results with a command and times";
    throw new InputError(`${why}: compare reads CSV, and the JSON of hyperfine --export-json`);
  }
}

export function hyperfineSamples(text: string, typed?: string[]): Samples {
  const results = resultsIn(text);
  const commands = results.map(({ command }) => plainName(command).slice(0, 150));
  const names = commands.map((name, i) =>
    commands.indexOf(name) < i ? `${name} #${i + 1}` : name,
  );
  const samples = chosenOf(names, typed).map((agent) => {
    const { times, exit_codes: codes } = results[names.indexOf(agent)];
    const faults = Uint8Array.from(times, (_, i) =>
      codes && codes[i] !== 0 ? Fault.STATED : Fault.NONE,
    );
    return {
      agent,
      values: Float64Array.from(times, (time, i) => (faults[i] ? NaN : time)),
      faults,
      ids: [],
    };
  });
  return { samples, reasons: ["", "", "", "it exited with an error"] };
}

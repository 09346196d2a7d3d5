import { basename } from "node:path";
import { type Compared, type CompareOptions, compareResults } from "../../compare/compare.js";
import { comparedTable } from "../../compare/table.js";
import { shellWord } from "../../agents/transports/command-line.js";
import { InputError, within } from "../../core/errors.js";
import { check, oneOf } from "../../core/settings.js";
import {
  inPieces,
  piecesOf,
  refuseToReplace,
  standardInputBytes,
  writeWhole,
} from "../../node/files.js";
import { note, print, printJson, textTable, warn, wrap } from "../../node/output.js";

interface Flags extends Omit<CompareOptions, "better" | "missing" | "decimal"> {
  lowerIsBetter?: boolean;
  higherIsBetter?: boolean;
  missing?: string;
  decimal?: string;
  out?: string;
  json?: boolean;
}

const MAX_MEGABYTES = 100;

function optionsOf({
  lowerIsBetter,
  higherIsBetter,
  missing,
  decimal,
  ...rest
}: Flags): CompareOptions {
  if (higherIsBetter && (lowerIsBetter || rest.time)) {
    throw new InputError("--higher-is-better goes with neither --lower-is-better nor --time");
  }
  if (rest.unpaired && rest.pairBy)
    throw new InputError("give only one of --pair-by and --unpaired");
  return {
    ...rest,
    better: higherIsBetter ? "higher" : lowerIsBetter ? "lower" : undefined,
    missing: missing === undefined ? missing : check("--missing", oneOf("lost", "skip"), missing),
    decimal: decimal === undefined ? decimal : check("--decimal", oneOf("point", "comma"), decimal),
  };
}

async function writeReport(path: string, source: string, compared: Compared): Promise<void> {
  const [{ parseHTML }, { reportPage }, { comparedStudy }] = await Promise.all([
    import("linkedom"),
    import("../../report/page.js"),
    import("../../compare/study.js"),
  ]);
  const command = ["playout", ...process.argv.slice(2)].map(shellWord).join(" ");
  const study = comparedStudy(source, compared, command);
  writeWhole(path, reportPage(parseHTML("<html></html>").document, [study]));
  note(`Wrote ${path}`);
}

export async function compare(file: string, flags: Flags): Promise<void> {
  const options = optionsOf(flags);
  const piped = file === "-";
  const input = piped
    ? inPieces(await standardInputBytes(MAX_MEGABYTES))
    : piecesOf(file, MAX_MEGABYTES);
  const { out } = flags;
  if (out !== undefined) refuseToReplace("--out", out, "html");
  const source = piped ? "standard input" : basename(file);
  const compared = within(piped ? source : file, () => compareResults(input, options));
  const { description, summary, measure, episodes, warnings } = compared;
  for (const warning of warnings) warn(warning);
  if (out !== undefined) await writeReport(out, source, compared);

  if (flags.json) {
    const agents = (summary.ratings ?? summary.agents).map(({ agent }) => agent);
    const experiment = { game: null, options: {}, agents, episodes, seed: null };
    const decider = { column: measure.column, better: measure.better ?? null };
    return printJson({ experiment, measure: decider, ...summary, warnings });
  }
  const table = textTable(comparedTable(compared));
  print([`${source}: ${description}`, table, wrap(summary.verdict)].join("\n\n"));
}

import { basename } from "node:path";
import { type Compared, comparedStudy, compareResults } from "../../compare/compare.js";
import { type CompareOptions, describeCompared } from "../../compare/compare.js";
import { shellWord } from "../../experiment/setup.js";
import { InputError, within } from "../../core/errors.js";
import { check, oneOf } from "../../core/settings.js";
import { readStandardInput, readText, refuseToReplace, writeWhole } from "../../node/files.js";
import { note, printJson, textTable, warn, wrap } from "../../node/output.js";
import { standingsTable } from "../../report/tables.js";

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
  const [{ parseHTML }, { reportPage }] = await Promise.all([
    import("linkedom"),
    import("../../report/page.js"),
  ]);
  const command = ["playout", ...process.argv.slice(2)].map(shellWord).join(" ");
  const study = comparedStudy(source, compared, command);
  writeWhole(path, reportPage(parseHTML("<html></html>").document, [study]));
  note(`Wrote ${path}`);
}

export async function compare(file: string, flags: Flags): Promise<void> {
  const options = optionsOf(flags);
  const piped = file === "-";
  const text = piped ? await readStandardInput(MAX_MEGABYTES) : readText(file, MAX_MEGABYTES);
  const { out } = flags;
  if (out !== undefined) refuseToReplace("--out", out, "html");
  const source = piped ? "standard input" : basename(file);
  const compared = within(piped ? source : file, () => compareResults(text, options));
  const { measure, warnings } = compared;
  const { summary } = compared.findings;
  for (const warning of warnings) warn(warning);
  if (out !== undefined) await writeReport(out, source, compared);

  if (flags.json) {
    const agents = summary.agents.map(({ agent }) => agent);
    const episodes = Math.max(...summary.agents.map((agent) => agent.episodes));
    const experiment = { game: null, options: {}, agents, episodes, seed: null };
    return printJson({ experiment, ...summary, warnings });
  }
  const table = textTable(standingsTable(summary, measure));
  console.log([describeCompared(source, compared), table, wrap(summary.verdict)].join("\n\n"));
}

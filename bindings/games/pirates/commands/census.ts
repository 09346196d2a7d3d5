import { type Census, takeCensus, type tasks } from "../rules/census.js";
import { formatNumber } from "../../../stats/format.js";
import { print, printJson, textTable, withProgress } from "../../../node/output.js";
import { withRunner } from "../../../cli/tasks.js";

export async function census(flags: { workers?: string; json?: boolean }): Promise<void> {
  const result = await withRunner<typeof tasks, Census>("pirates", flags.workers, (runner) =>
    withProgress("places of Davy Jones", (onProgress) => takeCensus(runner, onProgress)),
  );
  if (flags.json) return printJson(result);

  const { maps, wins, losses, lengths, hardest } = result;
  const table = (title: string, counts: Record<string, number>): string => {
    const share = (count: number): string => `${((100 * count) / maps).toFixed(4)}%`;
    const rows = Object.entries(counts).map(([name, n]) => [name, formatNumber(n), share(n)]);
    return textTable({ kind: "table", head: [title, "maps", "share"], rows });
  };
  const outcomes = {
    won: wins,
    "lost: starts in a zone": losses.startsInZone,
    "lost: every way is blocked": losses.blocked,
    all: maps,
  };
  const list = `The hardest maps, of ${Object.keys(lengths).at(-1)} moves:\n${hardest.join("\n")}`;
  print([table("outcome", outcomes), table("moves", lengths), list].join("\n\n"));
}

import type { Table } from "../core/view/sections.js";
import { standingsTable, statisticsTable } from "../report/tables.js";
import type { League } from "../stats/types.js";
import { crossTable } from "../tournament/study.js";
import type { Compared } from "./compare.js";

/** The ratings of a log, the standings, or with no direction just the figures. */
export function comparedTable({ summary, measure, findings }: Compared): Table {
  if (!findings) return crossTable(summary as League);
  return (measure.better ? standingsTable : statisticsTable)(summary, measure);
}

// The CSV that `playout export` writes.

import type { Column } from "../sheet/column.js";
import type { Sheet } from "../sheet/sheet.js";

/** Only exports have these columns. */
const OWN_COLUMNS = ["agentError", "seat0", "highestTile", "wrongPath", "birdsUsed"];
/** These say why an episode was lost. */
export const FAULT_COLUMNS = ["agentError", "mistake", "outOfBudget"];

/** The column that decided the run, and the one that identifies a sample. Undefined for any other sheet. */
export function exportedColumns(
  { columns, length }: Sheet,
  hasScore: boolean,
): { measure: Column; key: Column } | undefined {
  const find = (name: string): Column | undefined => columns.find((column) => column.name === name);
  const [agents, episode] = [columns[0], find("episode")];
  if (agents.name !== "agent" || !episode) return undefined;
  // A simulator's export has only the user's columns, after episodes that are counted from 0.
  if (
    !OWN_COLUMNS.some(find) &&
    (hasScore || episode !== columns[1] || episode.first !== "0" || find("seed"))
  )
    return undefined;
  if (find("birdsUsed") && find("level") && find("score"))
    return { measure: find("score")!, key: find("level")! };
  // Searches are compared by time, unless fewer than two of them were timed.
  const time = find("wrongPath") && find("nanoseconds");
  const isTimed = time && (time.filled > length / agents.distinct || !find("extraMoves"));
  const measure = isTimed
    ? time
    : (find("extraMoves") ??
      columns.find((column) => column.index > episode.index && column.holdsResults));
  return measure && { measure, key: episode };
}

// The agents that a file's columns name.

import { findName, InputError, quote } from "../../core/errors.js";
import type { Warn } from "../sheet/cells.js";
import { type Column, plainName } from "../sheet/column.js";

const MAX_AGENTS = 500;
const MAX_NAME = 200;

export function checkAgents(names: string[]): void {
  if (names.length > MAX_AGENTS)
    throw new InputError(`it has ${names.length} agents, and the limit is ${MAX_AGENTS}`);
  const long = names.find((name) => name.length > MAX_NAME);
  if (long) throw new InputError(`the name ${quote(long)} is longer than ${MAX_NAME} characters`);
}

/** The agents that `--agent` names, or else all. */
export function chosenOf(names: string[], typed?: string[]): string[] {
  const chosen = typed ? [...new Set(typed.map((each) => findName("agent", each, names)))] : names;
  checkAgents(chosen);
  return chosen;
}

/** By each cell, the agent that it names. Names that differ only in case, spaces or a final full stop are one. */
export function namesIn(columns: Column[], warn: Warn): Map<string, string> {
  const [byKey, byCell] = [new Map<string, string>(), new Map<string, string>()];
  for (const { name: heading, counts } of columns) {
    if (!counts)
      throw new InputError(
        `${quote(heading)} has too many names: the limit is ${MAX_AGENTS} agents`,
      );
    for (const cell of counts.keys()) {
      const name = plainName(cell);
      if (!name || byCell.has(cell)) continue;
      const key = name.normalize("NFKC").toLowerCase().replace(/\.$/, "");
      const agent = byKey.get(key) ?? name;
      if (agent !== name) warn(`${quote(name)} is taken for ${quote(agent)}`);
      byKey.set(key, agent);
      byCell.set(cell, agent);
    }
  }
  if ([...byKey.keys()].some((key) => key.includes("\uFFFD"))) {
    warn("some letters of the agents' names are lost: save the file as CSV in UTF-8");
  }
  return byCell;
}

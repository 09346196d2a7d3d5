// A tournament is a run whose agents meet each other, and which settles their whole order.

import { InputError } from "../../core/errors.js";
import { print, printJson, textTable, wrap } from "../../node/output.js";
import { readCollection } from "../../store/collection.js";
import { readOldTournament } from "../../store/old-tournament.js";
import { crossTable, crossTableNote } from "../../tournament/study.js";
import { folderNamed } from "../experiment-source.js";
import type { PlayFlags } from "../playing.js";
import { run } from "./run.js";

export async function tournament(source: string, flags: PlayFlags): Promise<void> {
  const home = folderNamed(source);
  const { kind, runs = [] } = (home && readCollection(home)) || {};
  if (kind !== "tournament") return run(source, { ...flags, tournament: true });

  if (flags.agent ?? flags.episodes ?? flags.until ?? flags.require) {
    throw new InputError(
      `${home} was played under earlier rules, so nothing can be added: start a new tournament`,
    );
  }
  const { description, standings } = await readOldTournament(home!, runs);
  if (flags.json) return printJson(standings);
  const table = textTable(crossTable(standings));
  print(
    [description, table, wrap(crossTableNote(standings)), wrap(standings.verdict)].join("\n\n"),
  );
}

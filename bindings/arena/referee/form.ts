// A referee's command as a game.

import { PROGRAM_PREFIX } from "../../agents/kinds.js";
import { shellWord } from "../../agents/transports/command-line.js";
import type { Input } from "../../core/inputs.js";
import { scoreColumns } from "../../core/sides.js";
import type { Description } from "../description.js";
import { rowsOf } from "../episodes.js";
import type { Form } from "../form.js";
import { Lineup } from "../lineup.js";
import { checkReferee, seatsIn } from "./command.js";

export function describeReferee({ source }: Input): Description {
  const seats = seatsIn(source);
  checkReferee(source);
  const columns = [...scoreColumns(seats), ...(seats > 1 ? ["refereeScore"] : []), "errors"];
  const byPlaces: Description["survey"] = {
    scoring: "places",
    total: seats / 2,
    ends: [0, 1],
    usesChance: true,
    meanLength: 0,
    lengthVaries: false,
  };
  return {
    form: "referee",
    name: source.slice(PROGRAM_PREFIX.length).trim(),
    seats,
    options: {},
    agents: {},
    range: seats > 1 ? [0, 1] : [null, null],
    lowerIsBetter: [],
    canSearch: false,
    columns: Object.fromEntries(columns.map((name) => [name, "float64"])),
    survey: seats > 1 ? byPlaces : undefined,
  };
}

/** Its definition is its input, which holds the command. */
export const refereeForm: Form<Input> = {
  survey: async ({ description }) => description,

  async play({ definition, description }, agent, shard) {
    // It needs Node, and pages run the arena too.
    const { RefereeTable } = await import("./table.js");
    const table = new RefereeTable(definition, shard);
    return rowsOf(new Lineup(table, description.seats, { ...shard, agent }), description, shard);
  },

  /** Its games are always recorded, as the command and what that printed. */
  async replay(_, { record }) {
    const games: { seat?: number; words: string[]; output: string }[] = JSON.parse(record!);
    return games.map(({ seat, words, output }, game) => {
      const command = words.map(shellWord).join(" ");
      const title = `Game ${game + 1} of ${games.length}`;
      return { text: `${title}\n$ ${command}\n${output}`, data: { game, seat, command, output } };
    });
  },
};

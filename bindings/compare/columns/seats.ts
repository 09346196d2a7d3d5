// A column that says which seat each row's agent had.

import { InputError, quote } from "../../core/errors.js";
import { formatPercent } from "../../stats/format.js";
import { criticalValue } from "../../stats/inference/distributions.js";
import type { Column } from "../sheet/column.js";
import type { Sheet } from "../sheet/sheet.js";
import { SEAT } from "./headings.js";

const MOST_SEATS = 16;
/** How often a file whose seats were drawn by lot is refused. */
const FALSE_ALARMS = 0.002;

/** An agent that had a good seat more often than the others would win by that alone. */
export function refuseUnevenSeats(sheet: Sheet, agents: Column): void {
  const seats = sheet.columns.find((column) => column !== agents && SEAT.test(column.words));
  if (!seats?.counts || !agents.counts || seats.distinct > MOST_SEATS) return;
  const counts = new Map<string, number>();
  for (const { cells } of sheet.rows()) {
    const key = `${cells[agents.index]}\n${cells[seats.index]}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const limit = criticalValue(FALSE_ALARMS / agents.distinct, sheet.length);
  for (const [agent, rows] of agents.counts) {
    for (const [seat, all] of seats.counts) {
      const [own, usual] = [(counts.get(`${agent}\n${seat}`) ?? 0) / rows, all / sheet.length];
      if (!(own - usual > limit * Math.sqrt((usual * (1 - usual)) / rows))) continue;
      throw new InputError(
        `${quote(agent)} has the ${seats.name} ${quote(seat)} in ${formatPercent(own)} of its rows, which is more than the others: play each ${seats.name} equally often, or add --fair-sides if it makes no difference`,
      );
    }
  }
}

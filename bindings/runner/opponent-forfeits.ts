import type { AgentRows } from "../experiment/schedule.js";
import { OPPONENT_ERROR } from "../core/game.js";
import { plural } from "../stats/format.js";

const NAMED_AGENTS = 3;

/** Episodes that agents won by their opponents' faults, of which a verdict must tell. */
export class OpponentForfeits {
  readonly #counts = new Map<string, number>();

  add({ agent: { label }, columns }: AgentRows): void {
    const reasons = (columns[OPPONENT_ERROR] as string[] | undefined)?.filter(Boolean) ?? [];
    if (reasons.length > 0)
      this.#counts.set(label, (this.#counts.get(label) ?? 0) + reasons.length);
  }

  /** To follow the verdict. It is empty if there were none. */
  sentence(): string {
    const counts = [...this.#counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
    if (counts.length === 0) return "";
    const shown = counts
      .slice(0, NAMED_AGENTS)
      .map(([label, count]) => `${plural(count, "episode")} to ${label}`);
    if (counts.length > NAMED_AGENTS) shown.push("others to other agents");
    return ` By faults of their own, opponents forfeited ${new Intl.ListFormat("en-GB").format(shown)}, and those count as won.`;
  }
}

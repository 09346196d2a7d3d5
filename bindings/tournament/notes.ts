// What a verdict must say about the games themselves: repeats, openings, cut-offs and forfeits.

import { isProgram, MODULE_AGENT } from "../agents/kinds.js";
import { AGENT_ERROR, OPPONENT_ERROR, type Setup } from "../core/game.js";
import { CUT_OFF, MOVES } from "../core/sides.js";
import { lengthOf } from "../stats/counting/alignment.js";
import { Losses } from "../stats/counting/losses.js";
import type { ColumnValues } from "../stats/findings.js";
import { formatNumber, plural } from "../stats/format.js";
import { RARE_EPISODES } from "../stats/inference/means.js";
import { describeLosses, sentences } from "../stats/verdict.js";
import { POINTS } from "./meeting.js";
import { Repeats } from "./repeats.js";

const NAMED_AGENTS = 3;
/** Different games are few if they are under this share of the games. */
const FEW = 0.25;

/** How many equal episodes show that all are equal. A program or a clock brings chance that is not seen. */
function equalEpisodesFor({ inputs, moveTime, require, agents, opponents = [] }: Setup): number {
  const isOpaque = moveTime || Object.values(inputs).some(isProgram);
  // A module may call Math.random, and a rare slip is just what this gate looks for.
  const hasModule = [...agents, ...opponents].some(({ name }) => name === MODULE_AGENT);
  if (require === "no-worse" && (isOpaque || hasModule)) return RARE_EPISODES;
  return isOpaque ? 20 : 2;
}

export class GameNotes {
  readonly #repeats = new Map<string, Repeats>();
  readonly #faults = new Map<string, { episodes: number; own: Losses; byOpponents: number }>();
  #cutOff = 0;
  #moves = 0;

  constructor(private readonly setup: Setup) {}

  /** Takes each game once. `key` names who plays whom. */
  addGames(key: string, columns: ColumnValues): void {
    if (!this.#repeats.has(key)) {
      this.#repeats.set(key, new Repeats(equalEpisodesFor(this.setup)));
    }
    this.#repeats.get(key)!.add(columns);
    for (const count of (columns[CUT_OFF] ?? []) as Uint32Array) this.#cutOff += count;
    for (const count of (columns[MOVES] ?? []) as Uint32Array) this.#moves += count;
  }

  addFaults(agent: string, columns: ColumnValues): void {
    if (!columns[AGENT_ERROR]) return;
    if (!this.#faults.has(agent))
      this.#faults.set(agent, { episodes: 0, own: new Losses(), byOpponents: 0 });
    const faults = this.#faults.get(agent)!;
    faults.episodes += lengthOf(columns);
    for (const reason of columns[AGENT_ERROR] as string[]) if (reason) faults.own.add(reason);
    faults.byOpponents += ((columns[OPPONENT_ERROR] ?? []) as string[]).filter(Boolean).length;
  }

  /** Whether the games of this key, or of each, use no chance and repeat one episode. */
  isExact(key?: string): boolean {
    if (this.setup.openings) return false;
    if (key !== undefined) return this.#repeats.get(key)?.isExact ?? false;
    // A referee's repeats are only suspected, so they give no exact result.
    if (this.setup.game.isReferee) return false;
    return this.#repeats.size > 0 && [...this.#repeats.values()].every(({ isExact }) => isExact);
  }

  describeForfeits(): string {
    const agents = [...this.#faults].map(([agent, { episodes, own }]) => ({
      agent,
      episodes,
      lost: own.count,
      reasons: own.reasons(),
    }));
    return describeLosses(agents, POINTS, true);
  }

  #describeRepeats(): string {
    const { game, openings } = this.setup;
    const all = [...this.#repeats.values()];
    const sum = (count: (each: Repeats) => number): number =>
      all.reduce((total, each) => total + count(each), 0);
    const [games, different] = [sum((each) => each.games), sum((each) => each.different.size)];
    if (game.isReferee) {
      return all.some(({ isExact }) => isExact)
        ? "The referee printed the same scores in every episode of a pairing, so those count as one episode. Does it use its {seed}?"
        : "";
    }
    const advice = game.seats! > 1 && !openings ? " To vary the start, give --openings." : "";
    if (this.isExact()) {
      return `Every episode was the same, so this is the exact result of ${plural(different, "different game")} from one start.${advice}`;
    }
    const stuck = openings ? 0 : sum(({ isExact }) => Number(isExact));
    if (stuck > 0 && game.scoring === "places") {
      return `${plural(stuck, "pairing")} used no chance and repeated one episode, which counts once.${advice}`;
    }
    // A game of a move or two has few ways to go, and repeats them by nature.
    const isLong = game.seats! > 1 && this.#moves >= 2 * game.seats! * sum((each) => each.allGames);
    return isLong && different < FEW * games
      ? `This rests on few different games: ${formatNumber(different)} among the first ${formatNumber(games)}.`
      : "";
  }

  #describeOpponents(): string {
    const counts = [...this.#faults]
      .filter(([, { byOpponents }]) => byOpponents > 0)
      .sort(([a, m], [b, n]) => n.byOpponents - m.byOpponents || (a < b ? -1 : 1));
    if (counts.length === 0) return "";
    const isFree = this.setup.game.scoring === "free";
    if (!this.setup.opponents)
      return isFree ? "A game that another agent forfeited is left out of an agent's score." : "";
    const shown = counts
      .slice(0, NAMED_AGENTS)
      .map(([label, { byOpponents }]) => `${plural(byOpponents, "episode")} of ${label}`);
    if (counts.length > NAMED_AGENTS) shown.push("those of other agents");
    return `Opponents forfeited games in ${new Intl.ListFormat("en-GB").format(shown)}, and those games ${isFree ? "are left out" : "count as won"}.`;
  }

  /** To follow the verdict. */
  describe(): string {
    const { openings, game } = this.setup;
    const cutOff = this.#cutOff;
    const treatment = game.seats! > 1 ? "drawn" : "scored there";
    return sentences(
      this.#describeOpponents(),
      cutOff > 0 &&
        `${plural(cutOff, "game")} reached the limit of moves and ${cutOff === 1 ? "was" : "were"} ${treatment}.`,
      Boolean(openings) &&
        `Each episode opens with ${plural(openings!, "random move")}, the same in all its games.`,
      this.#describeRepeats(),
    );
  }
}

// Agents against named opponents. Several agents are compared by their scores against those. One
// agent is compared with each of its opponents.

import { AGENT_ERROR, OPPONENT_ERROR, type Setup } from "../core/game.js";
import { UNFORESEEN, WINS } from "../core/sides.js";
import { identities } from "../experiment/labels.js";
import { lengthOf } from "../stats/counting/alignment.js";
import { LOST } from "../stats/counting/differences.js";
import { beats, isTooShortForGate } from "../stats/decisions.js";
import { type ColumnValues, type Findings, worstOf } from "../stats/findings.js";
import { compare } from "../stats/inference/comparison.js";
import type { Sampling } from "../stats/inference/gaps.js";
import { PairedAgents } from "../stats/inference/pairs.js";
import { type Look, lookAfter } from "../stats/stopping.js";
import type { Judge, Tally } from "../stats/tally.js";
import type { Comparison, Stopped } from "../stats/types.js";
import { pairVerdict, sentences } from "../stats/verdict.js";
import { Goal } from "./goal.js";
import { duelIn, Meeting, POINTS, type Results, resultsIn, sharesByScore } from "./meeting.js";
import type { GameNotes } from "./notes.js";
import { describeEnd, gauntletVerdict, meetingVerdict, whenTheyMeet } from "./verdict.js";

/** An agent's games against one opponent. */
interface Duel {
  /** Of its games, in the notes. */
  key: string;
  meeting: Meeting;
  scores: PairedAgents;
}

function rowsWhere(columns: ColumnValues, test: (row: number) => boolean): ColumnValues {
  const pick = (cells: unknown): ArrayLike<number> =>
    (cells as Float64Array).filter((_, row) => test(row));
  return Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, pick(cells)]));
}

/** The episodes in which an agent met this opponent. `start` is the first episode of `all`. */
function against(
  all: ColumnValues,
  start: number,
  opponent: number,
  { game, opponents }: Setup,
): ColumnValues {
  const { length } = opponents!;
  if (length === 1) return all;
  if (game.seats === 2) return rowsWhere(all, (row) => (start + row) % length === opponent);
  const duel = duelIn(all, 0, opponent + 1);
  const { wins, draws, losses } = resultsIn(duel);
  return rowsWhere(duel, (row) => wins[row] + draws[row] + losses[row] > 0);
}

/** Where places pay unevenly. A lone opponent has all the other seats, and their mean score. */
function amongMany(
  results: Results,
  { game: { seats, placeScores, paysUnevenly }, opponents }: Setup,
): Results {
  if (!paysUnevenly || !placeScores) return results;
  if (opponents!.length > 1) return sharesByScore(results, () => placeScores[1] - placeScores[0]);
  const [own, other] = results.scores;
  return sharesByScore(results, (i) => {
    const total = own[i] + (seats! - 1) * other[i];
    return Math.max(...placeScores.map((end) => Math.abs(end - (total - end) / (seats! - 1))));
  });
}

export class GauntletJudge implements Judge {
  /** For each agent, in the order in which the opponents take turns. None where it meets itself. */
  readonly #duels = new Map<string, (Duel | undefined)[]>();
  readonly #played = new Map<string, number>();
  #byPlaces: boolean;
  readonly #goal: Goal;
  #stopped?: Stopped;

  constructor(
    private readonly setup: Setup,
    private readonly tally: Tally,
    private readonly notes: GameNotes,
  ) {
    const { game, agents, opponents } = setup;
    for (const agent of agents) {
      const duels = opponents!.map((opponent): Duel | undefined => {
        if (identities([opponent])[0] === identities([agent])[0]) return undefined;
        const names = [agent.label, opponent.label];
        return {
          key: game.seats! > 2 ? agent.label : names.join("\n"),
          meeting: new Meeting(names[0], names[1]),
          scores: new PairedAgents(names, tally.deciding),
        };
      });
      this.#duels.set(agent.label, duels);
    }
    this.#byPlaces = game.scoring === "places";
    this.#goal = new Goal(setup, POINTS, () =>
      this.#byPlaces ? 0.5 : this.tally.meanOf(agents[0].label),
    );
  }

  get episodes(): number {
    return this.tally.episodes;
  }

  add(agent: string, all: ColumnValues): void {
    const start = this.#played.get(agent) ?? 0;
    this.#played.set(agent, start + lengthOf(all));
    this.tally.add(agent, all);
    this.notes.addFaults(agent, all);
    // Rows from before games were counted one by one have only their mean scores.
    if (!all[WINS]) this.#duels.set(agent, []);
    else if (Array.prototype.includes.call(all[UNFORESEEN], 1)) this.#byPlaces = false;
    const duels = this.#duels.get(agent)!;
    // With more seats, one game is against several opponents.
    const isShared = duels.length === 0 || this.setup.game.seats! > 2;
    if (isShared) this.notes.addGames(agent, all);
    for (const [i, duel] of duels.entries()) {
      const columns = against(all, start, i, this.setup);
      if (lengthOf(columns) === 0) continue;
      if (!isShared) this.notes.addGames(duel?.key ?? agent, columns);
      if (duel) this.#addDuel(duel, columns);
    }
  }

  #addDuel({ meeting, scores }: Duel, columns: ColumnValues): void {
    const results = resultsIn(columns);
    meeting.add(amongMany(results, this.setup));
    if (this.setup.agents.length > 1) return;
    const hasWorst = worstOf(this.tally.deciding) !== undefined;
    scores.add(
      [AGENT_ERROR, OPPONENT_ERROR].map((errors, side) =>
        (results.scores[side] as Float64Array).map((score, row) =>
          !hasWorst && columns[errors]?.[row] ? LOST : score,
        ),
      ),
    );
  }

  get #met(): Duel[] {
    return [...this.#duels.values()].flat().filter((duel) => duel?.meeting.episodes) as Duel[];
  }

  /** Whether the question is how the one agent does against its opponents. */
  get #isHeadToHead(): boolean {
    const { agents, game } = this.setup;
    return agents.length === 1 && game.scoring !== "free" && this.#met.length > 0;
  }

  #comparisons(): Comparison[] {
    const duels = this.#met;
    const tests = duels.length * (this.setup.studies ?? 1);
    const sampling: Sampling = this.notes.isExact() ? "exact" : this.#goal.sampling;
    return duels.flatMap(({ key, meeting, scores }) => {
      meeting.repeats = this.notes.isExact(key);
      if (this.#byPlaces) {
        const facts = meeting.facts(tests, sampling);
        return { ...facts, verdict: meetingVerdict(facts, meeting.seenBy(facts.leader)) };
      }
      return scores.evidence([0, 1], sampling).map((evidence) => {
        const facts = compare(evidence, scores.measure, tests, sampling);
        return { ...facts, verdict: pairVerdict(facts, scores.measure) };
      });
    });
  }

  nextLook(): number {
    return this.#isHeadToHead && this.#byPlaces
      ? lookAfter(this.episodes, POINTS, this.setup)
      : this.tally.nextLook();
  }

  look(atLimit = false): Look {
    if (!this.#isHeadToHead) return this.tally.look(atLimit);
    const goal = this.#goal;
    goal.look(atLimit);
    const all = this.#comparisons();
    const open = this.setup.require
      ? goal.awaited(all)
      : all.filter((facts) => !goal.isSettled(facts));
    const end = all.some((facts) => facts.outcome !== "better" && goal.isTie(facts))
      ? "within"
      : "known";
    // More of the same game would show nothing more.
    const isStuck =
      this.#byPlaces &&
      open.every((facts) => this.#met[all.indexOf(facts as Comparison)].meeting.repeats);
    this.#stopped = open.length === 0 || isStuck ? end : atLimit ? "limit" : undefined;
    return { playing: [this.setup.agents[0].label], stopped: this.#stopped };
  }

  findings(): Findings {
    const findings = this.tally.findings();
    const { agents, require, studies, game } = this.setup;
    const [{ label }] = agents;
    const isExact = this.notes.isExact();
    const pairings = this.#met.map(({ meeting }) => meeting.seenBy(meeting.first));
    const records = pairings.slice(0, 3).map((each) => whenTheyMeet(each, undefined, isExact));
    const summary = { ...findings.summary, pairings };
    if (!this.#isHeadToHead) {
      if (agents.length === 1) summary.verdict = sentences(summary.verdict, ...records);
      return { ...findings, summary };
    }

    const comparisons = this.#comparisons();
    const stopped = this.#stopped;
    const [first] = comparisons;
    const winner =
      comparisons.length === 1 && first.outcome === "better" && game.seats === 2
        ? first.leader
        : null;
    const verdict = sentences(
      gauntletVerdict(label, comparisons),
      ...(this.#byPlaces ? [] : records),
      describeEnd({
        stopped: isExact ? undefined : stopped,
        episodes: this.episodes,
        studies,
        game,
      }),
      this.notes.describeForfeits(),
    );
    const best =
      comparisons.length > 0 && comparisons.every((facts) => beats(facts, label)) ? label : winner;
    const isTooShort =
      !this.#byPlaces && comparisons.some((facts) => isTooShortForGate(facts, this.tally.deciding));
    const expected = this.#duels.get(label)!.filter(Boolean).length;
    const isMet =
      !isTooShort && comparisons.filter((facts) => this.#goal.passes(facts)).length === expected;
    return {
      ...findings,
      summary: { ...summary, verdict, best, comparisons, ...(stopped && { stopped }) },
      gate: require && { isMet, isTooShort },
    };
  }
}

// Agents that all meet each other. Where places decide, they are rated by their wins. Otherwise
// each is ranked by its mean score against the same field.

import type { Game, LabelledAgent, Setup } from "../core/game.js";
import { UNFORESEEN } from "../core/sides.js";
import type { Columns } from "../core/types.js";
import { entriesOf, meetsItself, sidesOf } from "../experiment/pairings.js";
import { lengthOf } from "../stats/counting/alignment.js";
import { Moments } from "../stats/counting/moments.js";
import { involves } from "../stats/decisions.js";
import { type ColumnValues, type Findings, ranking } from "../stats/findings.js";
import type { Facts } from "../stats/inference/comparison.js";
import { type Look, lookAfter } from "../stats/stopping.js";
import type { Judge, Tally } from "../stats/tally.js";
import type { Stopped, Summary } from "../stats/types.js";
import { sentences } from "../stats/verdict.js";
import { Field } from "./field.js";
import { Goal } from "./goal.js";
import { Meeting, POINTS, type Results, resultsIn, sharesByScore } from "./meeting.js";
import type { GameNotes } from "./notes.js";
import { Ladder } from "./standings.js";
import { describeEnd, whenTheyMeet } from "./verdict.js";

/** With more than two seats, each of the two has played alone against copies of the other. */
function bothWays(own: Results, rival: Results, { placeScores }: Game): Results {
  const sum = (a: ArrayLike<number>, b: ArrayLike<number>): number[] =>
    Array.from(a, (count, i) => count + b[i]);
  const results: Results = {
    wins: sum(own.wins, rival.losses),
    draws: sum(own.draws, rival.draws),
    losses: sum(own.losses, rival.wins),
    scores: [own.scores[0], rival.scores[0]],
  };
  return placeScores ? sharesByScore(results, () => placeScores[1] - placeScores[0]) : results;
}

export class LeagueJudge implements Judge {
  readonly #entries: Map<string, LabelledAgent>;
  /** By the entry's label. An agent that meets itself has only a mean score. */
  readonly #meetings = new Map<string, Meeting>();
  readonly #againstItself = new Map<string, Moments>();
  readonly #fields = new Map<string, Field>();
  /** The episodes of each entry that still plays. */
  readonly #playing = new Map<string, number>();
  readonly #goal: Goal;
  #byPlaces: boolean;
  #stopped?: Stopped;

  /** `tally` gets each agent's rows against the whole field. */
  constructor(
    private readonly setup: Setup,
    private readonly tally: Tally,
    private readonly notes: GameNotes,
  ) {
    const { game, agents } = setup;
    this.#entries = new Map(entriesOf(setup).map((entry) => [entry.label, entry]));
    const rivals = new Map(agents.map(({ label }) => [label, [] as string[]]));
    for (const [label, entry] of this.#entries) {
      const { agent, rival } = entry.pairing!;
      this.#playing.set(label, 0);
      if (agent === rival) this.#againstItself.set(agent.label, new Moments());
      else this.#meetings.set(label, new Meeting(agent.label, rival.label));
      for (const side of sidesOf(entry)) rivals.get(side.agent.label)!.push(side.rival!.label);
    }
    const measured = game.measures(agents).map(({ column }) => column);
    for (const [label, own] of rivals) this.#fields.set(label, new Field(own, measured));
    this.#byPlaces = game.scoring === "places";
    this.#goal = new Goal(setup, POINTS, () => 0.5);
  }

  get episodes(): number {
    return [...this.#playing.values()].reduce((least, count) => Math.min(least, count));
  }

  add(label: string, all: ColumnValues): void {
    this.#playing.set(label, this.#playing.get(label)! + lengthOf(all));
    const sides = sidesOf(this.#entries.get(label)!).map((side) => ({
      ...side,
      columns: side.columnsIn(all as Columns),
    }));
    this.notes.addGames(label, sides[0].columns);
    for (const { agent, rival, columns } of sides) {
      this.notes.addFaults(agent.label, columns);
      const field = this.#fields.get(agent.label);
      if (!field) continue;
      if (Array.prototype.includes.call(columns[UNFORESEEN], 1)) this.#byPlaces = false;
      for (const rows of field.add(rival!.label, columns)) this.tally.add(agent.label, rows);
    }
    const [own, rival] = sides.map(({ columns }) => resultsIn(columns));
    if (rival)
      this.#meetings
        .get(label)!
        .add(this.setup.game.seats === 2 ? own : bothWays(own, rival, this.setup.game));
    else
      for (const score of Array.from(own.scores[0]).filter(Number.isFinite))
        this.#againstItself.get(sides[0].agent.label)!.add(score);
  }

  nextLook(): number {
    return lookAfter(this.episodes, this.#byPlaces ? POINTS : this.tally.deciding, this.setup);
  }

  #ladder(): Ladder {
    for (const [label, meeting] of this.#meetings) meeting.repeats = this.notes.isExact(label);
    const sampling = this.notes.isExact() ? "exact" : this.#goal.sampling;
    return new Ladder([...this.#meetings.values()], sampling, this.setup.studies);
  }

  look(atLimit = false): Look {
    const { playing, stopped } = this.#byPlaces
      ? this.#lookAtPlaces(atLimit)
      : this.#lookAtScores(atLimit);
    this.#stopped = stopped;
    if (!stopped)
      for (const label of this.#playing.keys())
        if (!playing.includes(label)) this.#playing.delete(label);
    return { playing, stopped };
  }

  /** An agent that is dropped stays in the field, which must be the same for all the others. */
  #lookAtScores(atLimit: boolean): Look {
    const { playing: agents, stopped } = this.tally.look(atLimit);
    for (const agent of this.#fields.keys())
      if (!agents.includes(agent)) this.#fields.delete(agent);
    const isNeeded = (label: string): boolean =>
      sidesOf(this.#entries.get(label)!).some(({ agent }) => this.#fields.has(agent.label));
    return { playing: [...this.#playing.keys()].filter(isNeeded), stopped };
  }

  #lookAtPlaces(atLimit: boolean): Look {
    this.#goal.look(atLimit);
    const ladder = this.#ladder();
    const open = new Set(this.#openPairs(ladder));
    const playing = [...this.#meetings].flatMap(([label, { repeats }], i) =>
      open.has(ladder.facts[i]) && !repeats && this.#playing.has(label) ? label : [],
    );
    if (playing.length === 0) {
      const isTie =
        ladder.contenders().length > 0 && this.setup.within !== undefined && open.size === 0;
      return { playing, stopped: isTie ? "within" : "known" };
    }
    // A mean over the field needs every pairing, so the agents' own figures end here.
    if (playing.length < this.#playing.size) this.#fields.clear();
    return { playing, stopped: atLimit ? "limit" : undefined };
  }

  #openPairs(ladder: Ladder): Facts[] {
    const { require, tournament, agents } = this.setup;
    if (require)
      return this.#goal.awaited(ladder.facts.filter((facts) => involves(facts, agents[0].label)));
    const leaders = [ladder.order[0], ...ladder.contenders()];
    return ladder.facts.filter((facts) => {
      const { leader, trailer } = facts;
      if (!tournament && !(leaders.includes(leader) && leaders.includes(trailer))) return false;
      return !this.#goal.isSettled(facts) && !ladder.isAbove(leader, trailer);
    });
  }

  findings(): Findings {
    const findings = this.tally.findings();
    return this.#byPlaces
      ? this.#byRatings(findings)
      : { ...findings, summary: this.#byScores(findings.summary) };
  }

  #byRatings(findings: Findings): Findings {
    const { require, agents, within, studies } = this.setup;
    const ladder = this.#ladder();
    const standings = ladder.standings();
    const [top] = ladder.order;
    const stopped = this.#stopped;
    const own = ladder.facts.filter((facts) => involves(facts, agents[0].label));
    const isTie = stopped === "within" && !require && ladder.losesTo(top).length === 0;
    const closest = standings.comparisons.find(
      (each) => involves(each, top) && involves(each, ladder.order[1]),
    );
    const episodes = Math.max(...ladder.meetings.map((meeting) => meeting.episodes));
    const summary: Summary = {
      ...findings.summary,
      ...standings,
      verdict: sentences(
        isTie
          ? `${top} is best, to within ${within}. ${closest?.verdict ?? ""}`.trim()
          : standings.verdict,
        describeEnd({
          stopped: this.notes.isExact() ? undefined : stopped,
          episodes,
          studies,
          seats: this.setup.game.seats,
        }),
        this.notes.describeForfeits(),
      ),
      best: isTie ? top : standings.best,
      ...(stopped && { stopped }),
      agents: findings.summary.agents.map((each) => ({
        ...each,
        rank: ladder.order.indexOf(each.agent) + 1,
      })),
      comparisons: [
        ...standings.comparisons,
        ...findings.summary.comparisons.filter(({ measure }) => measure !== POINTS.column),
      ],
    };
    return {
      ...findings,
      summary,
      gate: require && { isMet: own.every((facts) => this.#goal.passes(facts)) },
    };
  }

  #byScores(summary: Summary): Summary {
    const ranked = ranking(summary.agents);
    const order = ranked.map(({ agent }) => agent);
    const meetings = [...this.#meetings.values()];
    const pairings = meetings.map((meeting) =>
      meeting.seenBy(order.find((agent) => meeting.involves(agent))!),
    );
    const scores = new Map(
      pairings.flatMap(({ agent, opponent, score, opponentScore }) => [
        [`${agent}\n${opponent}`, score],
        [`${opponent}\n${agent}`, opponentScore],
      ]),
    );
    const scoreOf = (agent: string, other: string): number | null => {
      const score =
        agent === other ? this.#againstItself.get(agent)?.mean : scores.get(`${agent}\n${other}`);
      return Number.isFinite(score) ? score! : null;
    };
    const isExact = this.notes.isExact();
    const upset = (meeting: Meeting): boolean => {
      const { outcome, trailer } = meeting.facts(meetings.length, isExact ? "exact" : "sequential");
      return outcome === "better" && trailer === order[0];
    };
    const told = meetings.length === 1 ? meetings[0] : meetings.find(upset);
    return {
      ...summary,
      verdict: sentences(
        summary.verdict,
        told &&
          whenTheyMeet(
            told.seenBy(upset(told) === (told.first === order[0]) ? told.second : told.first),
            order[0],
            isExact,
          ),
        meetsItself(this.setup) && "Each score is a mean against all the agents, itself included.",
      ),
      ratings: ranked.map(({ agent, measures }) => ({
        agent,
        elo: null,
        low: null,
        high: null,
        score: measures.score?.mean ?? NaN,
      })),
      crossTable: order.map((agent) => order.map((other) => scoreOf(agent, other))),
      pairings,
    };
  }
}

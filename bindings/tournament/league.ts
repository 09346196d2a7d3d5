// Agents that all meet each other. Where places decide, they are rated by their wins. Otherwise
// each is ranked by its mean score against the same field.

import type { Setup } from "../core/game.js";
import { UNFORESEEN } from "../core/sides.js";
import type { Columns } from "../core/types.js";
import { entriesOf, meetsItself, type Side, sidesOf } from "../experiment/pairings.js";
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
import { duelIn, type Meeting, POINTS } from "./meeting.js";
import type { GameNotes } from "./notes.js";
import { Rivalry } from "./rivalry.js";
import { Ladder } from "./standings.js";
import { describeEnd, whenTheyMeet } from "./verdict.js";

interface Pairing {
  sides: Side[];
  /** One for each two of its sides. */
  duels: { side: number; other: number; rivalry: Rivalry }[];
}

export class LeagueJudge implements Judge {
  /** By the entry's label. */
  readonly #pairings = new Map<string, Pairing>();
  readonly #rivalries: Rivalry[];
  /** An agent that meets only itself has just a mean score. */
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
    const rivalries = new Map<string, Rivalry>();
    const rivalryOf = ({ agent: first }: Side, { agent: second }: Side): Rivalry => {
      const key = `${first.label}\n${second.label}`;
      if (!rivalries.has(key)) rivalries.set(key, new Rivalry(first.label, second.label, game));
      return rivalries.get(key)!;
    };
    const own = new Map(agents.map(({ label }) => [label, [] as string[]]));
    for (const entry of entriesOf(setup)) {
      const sides = sidesOf(entry);
      const duels = sides.flatMap((first, side) =>
        sides.flatMap((second, other) =>
          other > side ? { side, other, rivalry: rivalryOf(first, second) } : [],
        ),
      );
      this.#pairings.set(entry.label, { sides, duels });
      this.#playing.set(entry.label, 0);
      for (const { rivalry } of duels) rivalry.pairings.push(entry.label);
      for (const { agent } of sides) own.get(agent.label)!.push(entry.label);
      if (sides.length === 1) this.#againstItself.set(sides[0].agent.label, new Moments());
    }
    this.#rivalries = [...rivalries.values()];
    const measured = game.measures(agents).map(({ column }) => column);
    for (const [label, pairings] of own) this.#fields.set(label, new Field(pairings, measured));
    this.#byPlaces = game.scoring === "places";
    this.#goal = new Goal(setup, POINTS, () => 0.5);
  }

  get episodes(): number {
    return [...this.#playing.values()].reduce((least, count) => Math.min(least, count));
  }

  add(label: string, all: ColumnValues): void {
    this.#playing.set(label, this.#playing.get(label)! + lengthOf(all));
    const { sides, duels } = this.#pairings.get(label)!;
    const bySide = sides.map((side) => side.columnsIn(all as Columns));
    this.notes.addGames(label, bySide[0]);
    for (const [side, columns] of bySide.entries()) {
      const agent = sides[side].agent.label;
      this.notes.addFaults(agent, columns);
      const field = this.#fields.get(agent);
      if (!field) continue;
      if (Array.prototype.includes.call(columns[UNFORESEEN], 1)) this.#byPlaces = false;
      for (const rows of field.add(label, columns)) this.tally.add(agent, rows);
    }
    for (const { side, other, rivalry } of duels)
      rivalry.add(label, duelIn(bySide[0], side, other));
    if (sides.length > 1) return;
    for (const score of (bySide[0].score as Float64Array).filter(Number.isFinite))
      this.#againstItself.get(sides[0].agent.label)!.add(score);
  }

  get #meetings(): Meeting[] {
    return this.#rivalries.map(({ meeting }) => meeting);
  }

  nextLook(): number {
    return lookAfter(this.episodes, this.#byPlaces ? POINTS : this.tally.deciding, this.setup);
  }

  #ladder(): Ladder {
    const { game, agents, studies } = this.setup;
    for (const { meeting, pairings } of this.#rivalries)
      meeting.repeats = pairings.every((label) => this.notes.isExact(label));
    const sampling = this.notes.isExact() ? "exact" : this.#goal.sampling;
    return new Ladder(this.#meetings, sampling, studies, Math.min(game.seats!, agents.length) - 1);
  }

  look(atLimit = false): Look {
    const { playing, stopped } = this.#byPlaces
      ? this.#lookAtPlaces(atLimit)
      : this.#lookAtScores(atLimit);
    this.#stopped = stopped;
    const ended = stopped
      ? []
      : [...this.#playing.keys()].filter((label) => !playing.includes(label));
    for (const label of ended) {
      this.#playing.delete(label);
      for (const { rivalry } of this.#pairings.get(label)!.duels) rivalry.end();
    }
    return { playing, stopped };
  }

  /** An agent that is dropped stays in the field, which must be the same for all the others. */
  #lookAtScores(atLimit: boolean): Look {
    const { playing: agents, stopped } = this.tally.look(atLimit);
    for (const agent of this.#fields.keys())
      if (!agents.includes(agent)) this.#fields.delete(agent);
    const isNeeded = (label: string): boolean =>
      this.#pairings.get(label)!.sides.some(({ agent }) => this.#fields.has(agent.label));
    return { playing: [...this.#playing.keys()].filter(isNeeded), stopped };
  }

  #lookAtPlaces(atLimit: boolean): Look {
    this.#goal.look(atLimit);
    const ladder = this.#ladder();
    const open = new Set(this.#openPairs(ladder));
    const needed = this.#rivalries.filter(
      ({ meeting, hasEnded }, i) => open.has(ladder.facts[i]) && !meeting.repeats && !hasEnded,
    );
    const playing = [...new Set(needed.flatMap(({ pairings }) => pairings))];
    if (playing.length === 0) {
      const isTie =
        ladder.contenders().length > 0 && this.setup.within !== undefined && open.size === 0;
      return { playing, stopped: isTie ? "within" : "known" };
    }
    // A mean over the field needs every pairing, so the agents' own figures end here.
    if (playing.length < this.#playing.size) this.#fields.clear();
    return { playing, stopped: atLimit ? "limit" : undefined };
  }

  /** The first agent's comparisons that a gate rests on. Its rating can settle an undecided one. */
  #required(ladder: Ladder): Facts[] {
    const [{ label }] = this.setup.agents;
    return ladder.facts.filter((facts) => {
      const other = facts.leader === label ? facts.trailer : facts.leader;
      return (
        involves(facts, label) && (facts.outcome === "better" || !ladder.isAbove(label, other))
      );
    });
  }

  #openPairs(ladder: Ladder): Facts[] {
    const { require, tournament } = this.setup;
    if (require) return this.#goal.awaited(this.#required(ladder));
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
    const { require, within, studies } = this.setup;
    const ladder = this.#ladder();
    const standings = ladder.standings();
    const [top] = ladder.order;
    const stopped = this.#stopped;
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
          game: this.setup.game,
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
      gate: require && { isMet: this.#required(ladder).every((facts) => this.#goal.passes(facts)) },
    };
  }

  #byScores(summary: Summary): Summary {
    const ranked = ranking(summary.agents);
    const order = ranked.map(({ agent }) => agent);
    const meetings = this.#meetings;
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

// Chooses how an experiment's rows are judged.

import type { Setup } from "../core/game.js";
import { isLeague } from "../experiment/pairings.js";
import { type ColumnValues, type Findings, worstOf } from "../stats/findings.js";
import type { Look } from "../stats/stopping.js";
import { type Judge, Tally } from "../stats/tally.js";
import { sentences } from "../stats/verdict.js";
import { BalanceStudy } from "./balance.js";
import { GauntletJudge } from "./gauntlet.js";
import { marginOf } from "./goal.js";
import { LeagueJudge } from "./league.js";
import { GameNotes } from "./notes.js";

function tallyFor(setup: Setup, notes?: GameNotes): Tally {
  const { game, agents, opponents, episodes, until, minEpisodes, require, studies } = setup;
  const within = marginOf(setup);
  const levels = game.levels?.(setup);
  const measures = game.measures(agents);
  const labels = agents.map(({ label }) => label);
  return new Tally(labels, measures, game.rates, {
    failures: game.failures,
    forfeitsAreScored:
      game.seats! > 1 && (game.scoring === "places" || worstOf(measures[0]) !== undefined),
    opponents: opponents?.map(({ label }) => label),
    studies,
    levels: levels && episodes > levels.count ? levels : undefined,
    isExact: notes && (() => notes.isExact()),
    gate: require && { require, within },
    ...(until && { until: { within, minEpisodes }, require }),
  });
}

/** Adds the notes on the games to another judge's verdict. */
class MatchJudge implements Judge {
  readonly #notes: GameNotes;
  readonly #judge: Judge;
  readonly #balance?: BalanceStudy;

  constructor(setup: Setup) {
    const notes = (this.#notes = new GameNotes(setup));
    const tally = (this.#judge = tallyFor(setup, notes));
    if (isLeague(setup)) this.#judge = new LeagueJudge(setup, tally, notes);
    else if (setup.opponents) this.#judge = new GauntletJudge(setup, tally, notes);
    else if (setup.game.seats! > 1) this.#balance = new BalanceStudy(setup, tally.deciding);
  }

  get episodes(): number {
    return this.#judge.episodes;
  }

  add(label: string, columns: ColumnValues): void {
    if (this.#judge instanceof Tally) {
      this.#notes.addGames(label, columns);
      this.#notes.addFaults(label, columns);
    }
    this.#balance?.add(columns);
    this.#judge.add(label, columns);
  }

  nextLook(): number {
    return this.#judge.nextLook();
  }

  look(atLimit?: boolean): Look {
    return this.#judge.look(atLimit);
  }

  findings(): Findings {
    const notes = this.#notes;
    const findings = this.#judge.findings();
    const balance = this.#balance?.findings(notes.isExact());
    const summary = { ...findings.summary, ...balance };
    summary.verdict = sentences(
      summary.verdict,
      balance && notes.describeForfeits(),
      notes.describe(),
    );
    return { ...findings, summary };
  }
}

export function judgeFor(setup: Setup): Judge {
  return setup.game.hasMatches || setup.game.seats! > 1 ? new MatchJudge(setup) : tallyFor(setup);
}

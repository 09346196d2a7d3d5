// A table for a game with rules: it checks them on a sample of episodes, keeps the clock, and turns
// an agent's fault into a forfeit where the experiment allows that.

import type { Agent } from "../agents/agent.js";
import { planOf } from "../agents/search/general.js";
import { AgentError, heartbeat, isTimeOut, now, type Place, watcher } from "../agents/watch.js";
import { asJson, keyOf } from "../core/data.js";
import { InputError } from "../core/errors.js";
import { type AgentConfig, type Episode, mayForfeit, type Shard } from "../core/game.js";
import { FINGERPRINTED_EPISODES } from "../core/sides.js";
import { AgentPlaythrough } from "../rules/agent-playthrough.js";
import { finalScores } from "../rules/playthrough.js";
import { ENDLESS_MOVES, type Move, neverEnds, RuleFault } from "../rules/rules.js";
import { type Definition, ScriptRules } from "../rules/script.js";
import { StrictRules } from "../rules/strict.js";
import { CompiledSeating } from "./compiled-table.js";
import type { Loaded } from "./load.js";
import { type Player, playerFor } from "./players.js";
import type { QuickGames, QuickSeating } from "./quick-seating.js";
import { RandomSeating } from "./random-seating.js";
import type { GameRecord, Outcome, Seating, Table, Thinking } from "./table.js";
import { traced } from "./traced.js";

/** With several seats, a longer game is a draw unless the experiment says otherwise. */
export const DEFAULT_MAX_MOVES = 10_000;
const SHOWN_CHARACTERS = 300;

/** Checks cost thirty times a random move, and nothing beside a search. */
const SAMPLE = 8192;
const isSampled = (episode: number): boolean => episode < 16 || episode % SAMPLE === 0;
/** Beside a game in WASM they cost far more, so fewer of those are sampled. */
const COMPILED_SAMPLE = 16 * SAMPLE;

export type Context = Omit<Episode, "episode"> & Pick<Shard, "forfeits" | "mutual">;

class Ending implements Outcome {
  scores?: readonly number[];
  forfeit?: Outcome["forfeit"];
  thinking?: Thinking[];
  opening = 0;

  constructor(readonly game: AgentPlaythrough) {}

  get length(): number {
    return this.game.length;
  }

  get isCutOff(): boolean {
    return this.game.isCutOff;
  }

  get usedChance(): boolean {
    return this.game.usedChance;
  }

  get rulesUsedChance(): boolean {
    return this.game.rulesUsedChance;
  }

  fingerprint(): string {
    return `${this.game.choices} ${keyOf(this.game.state)}`;
  }

  measures(seat: number): unknown {
    return this.game.rules.measures(this.game.state, seat);
  }

  record(): GameRecord {
    const { opening, forfeit } = this;
    return { choices: this.game.choices, opening: opening || undefined, forfeit };
  }
}

export class RulesTable implements Table {
  readonly #quick: Ending;
  readonly #strict: Ending;
  /** A game that is cut off is a fault, where it cannot be a draw and no limit was asked for. */
  readonly #mustEnd: boolean;
  readonly #scores: number[];
  // Each shard's context has a shape of its own, which is slow to read in every game.
  readonly #seed: number;
  readonly #openings?: number;
  #current: Ending;
  #episode = 0;

  /** `isStrict` puts every game through every check. */
  constructor(
    private readonly loaded: Loaded<Definition>,
    private readonly context: Context,
    private readonly isStrict = false,
  ) {
    const { description } = loaded;
    this.#seed = context.seed;
    this.#openings = context.openings;
    const definition = watcher.tracing ? traced(loaded.definition, this.#place) : loaded.definition;
    const options = Object.freeze({ ...context.options });
    const beat = (): void => watcher.progress(this.#place);
    const rules = new ScriptRules(definition, options, beat, watcher.tracing ? 1 : undefined);
    this.#quick = this.#current = new Ending(new AgentPlaythrough(rules, options));
    const strictRules = new StrictRules(definition, options, beat, 1);
    this.#strict = new Ending(new AgentPlaythrough(strictRules, options));
    this.#scores = Array(description.seats).fill(NaN);
    this.#mustEnd = !context.maxMoves && (isStrict || description.seats === 1);
    const limit = context.maxMoves ?? (this.#mustEnd ? ENDLESS_MOVES : DEFAULT_MAX_MOVES);
    this.#quick.game.maxLength = this.#strict.game.maxLength = limit;
    heartbeat();
  }

  readonly #position = (): string => `episode ${this.#episode}, move ${this.#current.length + 1}`;
  readonly #place = (call?: string): Place => ({
    text: `${this.loaded.name}, ${call ? `in ${call}, ` : ""}${this.#position()}`,
  });

  /** Whether `view` has shown the whole state in every position that was checked. */
  get hidesNothing(): boolean {
    const { hidden, hasHidden } = this.#strict.game.rules as StrictRules;
    return hidden && !hasHidden;
  }

  async seat(configs: AgentConfig[], game: number): Promise<Seating> {
    const { loaded, context } = this;
    const { rules } = this.#quick.game;
    const players: Player[] = [];
    for (const [seat, agent] of configs.entries()) {
      const role = { agent, at: { game, seat } };
      players.push(await playerFor(loaded, rules, context, role));
    }
    const agents = players.map(({ agent }) => agent);
    const codes = players.flatMap(({ code }) => code ?? []);
    for (const code of codes) code.position = this.#position;
    const isAlwaysStrict =
      this.isStrict || (!rules.compiled && players.some(({ searches }) => searches));
    const isWatched = watcher.tracing || mayForfeit(context);

    const slowly: Seating = (episode) => {
      for (let i = 0; i < codes.length; i++) codes[i].begin(this.#seed, episode);
      const ending = this.#start(episode, isAlwaysStrict || isSampled(episode), agents);
      const playing = isWatched
        ? this.#playWatched(ending, players, game)
        : ending.game.playOut(agents);
      return playing ? playing.then(() => this.#finish(ending)) : this.#finish(ending);
    };

    const isPlain = !this.isStrict && !isWatched && !context.openings && codes.length === 0;
    const quick = isPlain && this.#quickSeating(configs, slowly as QuickGames["slowly"]);
    if (!quick) return slowly;
    const sample = rules.compiled ? COMPILED_SAMPLE : SAMPLE;
    return (episode) =>
      episode < FINGERPRINTED_EPISODES || episode % sample === 0
        ? slowly(episode)
        : quick.play(episode);
  }

  /** For general agents, if there is a fast way to play their games. */
  #quickSeating(configs: AgentConfig[], slowly: QuickGames["slowly"]): QuickSeating | undefined {
    const { rules, maxLength } = this.#quick.game;
    if (this.loaded.definition.measures || configs.some(({ parameters }) => parameters.ms))
      return undefined;
    const games = { rules, seed: this.#seed, maxLength, slowly };
    const plans = configs.map(({ name, parameters }) => planOf(name, parameters));
    const searches = plans.some(Boolean);
    if (!rules.compiled) return searches ? undefined : new RandomSeating(games);
    // In WASM there is only the true state, which a search must not start from.
    return rules.hidden && searches ? undefined : new CompiledSeating(games, plans);
  }

  #start(episode: number, isStrict: boolean, agents: Agent[]): Ending {
    const ending = (this.#current = isStrict ? this.#strict : this.#quick);
    this.#episode = episode;
    ending.game.length = 0;
    if (watcher.tracing) watcher.enter(this.#place);
    ending.game.start(this.#seed, episode);
    if (this.#openings) ending.game.open(this.#openings);
    ending.opening = ending.length;
    ending.forfeit = undefined;
    for (let seat = 0; seat < agents.length; seat++) agents[seat].begin?.(episode);
    return ending;
  }

  #finish(ending: Ending): Outcome {
    if (this.#mustEnd && ending.isCutOff) throw neverEnds(ending.game.state);
    ending.scores = undefined;
    if (ending.forfeit) return ending;
    // A list of one type for all games lets the runtime compile the code that reads it once.
    const scores = finalScores(ending.game);
    const copy = this.#scores;
    for (let seat = 0; seat < copy.length; seat++) copy[seat] = scores.at(seat)!;
    ending.scores = copy;
    return ending;
  }

  /** The slow way, move by move, for a run that is traced or in which agents may forfeit. */
  async #playWatched(ending: Ending, players: Player[], number: number): Promise<void> {
    const { game } = ending;
    const { forfeits, moveTime, onError } = this.context;
    if (moveTime) ending.thinking = players.map(() => ({ moves: 0, total: 0, longest: 0 }));
    watcher.suspect();
    const hung = forfeits?.find((each) => each.episode === this.#episode && each.game === number);
    if (hung) return void (ending.forfeit = { seat: hung.seat, reason: hung.reason });
    while (!game.isOver) {
      const { seat } = game;
      try {
        const move = await this.#ask(game, players[seat], ending.thinking?.[seat]);
        if (watcher.tracing) watcher.enter(this.#place);
        game.choose(game.legal.indexOf(move));
      } catch (error) {
        const isLate = error instanceof LateMove;
        if (!isLate && !(error instanceof AgentError)) throw error;
        if (!isLate && !onError && !(moveTime && isTimeOut(error.reason))) throw error;
        return void (ending.forfeit = { seat, reason: error.reason });
      }
    }
  }

  async #ask(game: AgentPlaythrough, { agent, code }: Player, thinking?: Thinking): Promise<Move> {
    const { moveTime, seed } = this.context;
    const turn = game.turnOf();
    turn.milliseconds = moveTime;
    const wasStarting = code?.transport.isStarting;
    if (code) watcher.suspect(code.place);
    const began = now();
    let move;
    try {
      move = await agent.move(turn);
    } finally {
      watcher.suspect();
    }
    if (!moveTime || !thinking) return move;
    const milliseconds = now() - began;
    // A program's first answer includes its start-up. If that made it late, it is asked again.
    if (wasStarting && milliseconds > moveTime) {
      code!.begin(seed, this.#episode);
      return this.#ask(game, { agent, code, searches: false }, thinking);
    }
    if (!wasStarting) {
      thinking.moves++;
      thinking.total += milliseconds;
      thinking.longest = Math.max(thinking.longest, milliseconds);
    }
    if (milliseconds > moveTime) throw new LateMove(`took more than ${moveTime} ms for a move`);
    return move;
  }

  async explaining<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (thrown) {
      throw thrown instanceof RuleFault ? this.#explain(thrown) : thrown;
    }
  }

  /** Its `position` is the game's own drawing. */
  #explain({ message, state }: RuleFault): InputError {
    const error = new InputError(`${this.#place().text}: ${message}`);
    if (state === undefined) return error;
    try {
      const json = asJson(state);
      error.message += `; the state is ${json.length > SHOWN_CHARACTERS ? `${json.slice(0, SHOWN_CHARACTERS)}…` : json}`;
      return Object.assign(error, { position: this.#quick.game.rules.show(state) });
    } catch {
      // The fault may well be that this is no proper state.
      return error;
    }
  }
}

class LateMove {
  constructor(readonly reason: string) {}
}

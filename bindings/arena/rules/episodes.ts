// Rules as episodes: one game from each seat, on the same chances.

import type { State } from "../../agents/search/search.js";
import { quote } from "../../core/errors.js";
import type { AgentConfig, Episode, Shard, Step } from "../../core/game.js";
import type { Columns } from "../../core/types.js";
import type { Description } from "../description.js";
import type { Form } from "../form.js";
import type { Loaded } from "../load.js";
import { checkResult, typesIn } from "../results.js";
import { type Chooser, chooserFor } from "./agents.js";
import { asJson, Referee } from "./referee.js";
import { type Definition, RuleFault } from "./rules.js";
import { OPPONENT_SCORE, scoreColumns } from "./seats.js";

type Game = Loaded<Definition>;
type Context = Omit<Episode, "episode" | "agent">;

/** Checks cost thirty times a random move, and nothing beside a search. */
const isSampled = (episode: number): boolean => episode < 16 || episode % 8192 === 0;

const asOpponent = (agent: AgentConfig): AgentConfig => ({ ...agent, isOpponent: true });

/**
 * The agent's seats in the order in which they are played. Where the first fault ends the episode,
 * they take turns at coming first, so that neither side is the likelier to forfeit.
 */
function seatAt(game: number, seats: number, episode: number, { onError }: Context): number {
  return (game + (onError ? episode : 0)) % seats;
}

function refuserOf(state: State): (problem: string) => never {
  return (problem) => {
    throw new RuleFault(`measures ${problem}`, state);
  };
}

/** One agent with its opponents. */
class Lineup {
  readonly #searches: boolean;
  readonly #modules;
  /** Of the game under way. */
  readonly #seating: Chooser[];

  private constructor(
    readonly referee: Referee,
    private readonly own: Chooser,
    private readonly opponents: Chooser[],
    private readonly seed: number,
  ) {
    const all = [own, ...opponents];
    this.#seating = Array.from({ length: referee.rules.seats }, () => own);
    this.#searches = all.some(({ searches }) => searches);
    this.#modules = all.flatMap(({ module }) => module ?? []);
    for (const module of this.#modules) module.position = referee.position;
  }

  static async of(game: Game, agent: AgentConfig, context: Context): Promise<Lineup> {
    const referee = new Referee(game, Object.freeze({ ...context.options }), context.seed);
    const choosers: Chooser[] = [];
    for (const each of [agent, ...(context.opponents ?? []).map(asOpponent)]) {
      choosers.push(
        await chooserFor(game, referee.rules, each, {
          ...context,
          options: Object.freeze({ ...context.options }),
        }),
      );
    }
    return new Lineup(referee, choosers[0], choosers.slice(1), context.seed);
  }

  /** The opponent that has the `place`th of the other seats. They take turns over the episodes too. */
  opponentAt(episode: number, place: number): number {
    return (episode * (this.referee.rules.seats - 1) + place) % this.opponents.length;
  }

  /** The last state of the game with the agent in this seat. */
  play(
    episode: number,
    seat: number,
    isStrict = this.#searches || isSampled(episode),
  ): State | Promise<State> {
    for (const module of this.#modules) module.begin(this.seed, episode);
    const seating = this.#seating;
    for (let other = 0, place = 0; other < seating.length; other++) {
      seating[other] =
        other === seat ? this.own : this.opponents[this.opponentAt(episode, place++)];
    }
    return this.referee.play(episode, seating, isStrict);
  }

  async explaining<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (thrown) {
      throw this.referee.explain(thrown);
    }
  }
}

async function rowsOf(game: Game, lineup: Lineup, shard: Shard, isStrict?: true): Promise<Columns> {
  const { start, end } = shard;
  const { seats, columns: types } = game.description;
  const { rules, strictRules } = lineup.referee;
  const columns = Object.fromEntries(
    Object.keys(types).map((name) => [name, new Float64Array(end - start)]),
  );
  const own = scoreColumns(seats);
  const measured = Object.entries(types).filter(([name]) => !own.includes(name));
  const { score, [OPPONENT_SCORE]: opponentScore } = columns;
  const bySeat = Array.from({ length: seats }, (_, seat) => columns[`seat${seat}`]);

  function measure(state: State, seat: number, row: number): void {
    const values = rules.measures(state, seat) as Record<string, unknown>;
    const asNumbers = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "boolean" ? +value : value,
    ]);
    const result = checkResult(
      Object.fromEntries(asNumbers),
      Object.fromEntries(measured),
      refuserOf(state),
    );
    for (const [name] of measured) columns[name][row] += Number(result[name] ?? NaN) / seats;
  }

  for (let row = 0; row < end - start; row++) {
    let ownSum = 0;
    let allSum = 0;
    for (let played = 0; played < seats; played++) {
      const seat = seatAt(played, seats, start + row, shard);
      const ended = lineup.play(start + row, seat, isStrict);
      const state = ended instanceof Promise ? await ended : ended;
      const scores = (isStrict || isSampled(start + row) ? strictRules : rules).scores(state);
      ownSum += scores.at(seat)!;
      for (let other = 0; other < seats; other++) if (other !== seat) allSum += scores.at(other)!;
      if (seats > 1) bySeat[seat][row] = scores.at(seat)!;
      if (measured.length > 0) measure(state, seat, row);
    }
    // Rounding must not take a mean past the range.
    score[row] = Math.min(Math.max(ownSum / seats, rules.range[0]), rules.range[1]);
    if (seats > 1) opponentScore[row] = allSum / (seats * (seats - 1));
  }
  return columns;
}

async function columnTypes(game: Game, context: Context): Promise<Description["columns"]> {
  const own = scoreColumns(game.description.seats);
  // The game's own agents may have taken the name "random".
  const plain = { ...game, description: { ...game.description, agents: {} } };
  const random = { name: "random", parameters: {} };
  const lineup = await Lineup.of(plain, random, { ...context, opponents: [random] });
  const measured = await lineup.explaining(async () => {
    if (!game.definition.measures) return [];
    const state = lineup.play(0, 0);
    return Object.keys(typesIn(lineup.referee.rules.measures(state, 0), own, refuserOf(state)));
  });
  return Object.fromEntries([...own, ...measured].map((name) => [name, "float64"]));
}

async function replay(game: Game, { agent, episode, ...context }: Episode): Promise<Step[]> {
  const lineup = await Lineup.of(game, agent, context);
  const { referee } = lineup;
  const { seats } = game.description;
  const steps: Step[] = [];
  const data = (value: unknown): unknown => JSON.parse(asJson(value));
  await lineup.explaining(async () => {
    for (let played = 0; played < seats; played++) {
      const own = seatAt(played, seats, episode, context);
      let count = 0;
      referee.observe = (state, last) => {
        const start =
          seats > 1 ? `Game ${played + 1} of ${seats}, with the agent in seat ${own}` : "Start";
        const who =
          seats === 1
            ? ""
            : last?.seat === own
              ? `the agent (seat ${own}) plays `
              : `seat ${last?.seat} plays `;
        const title = last ? `Move ${++count}: ${who}${quote(last.move)}` : start;
        steps.push({
          text: `${title}\n${referee.rules.show(state) ?? asJson(state)}`,
          data: {
            game: played,
            seat: last?.seat ?? null,
            move: data(last?.move),
            state: data(state),
          },
        });
      };
      const scores = Array.from(referee.rules.scores(await lineup.play(episode, own)));
      const end = steps.at(-1)!;
      end.text += `\n${seats > 1 ? "Scores" : "Score"}: ${scores.join(", ")}`;
      end.data = { ...end.data, scores };
    }
  });
  return steps;
}

async function play(
  game: Game,
  agent: AgentConfig,
  shard: Shard,
  isStrict?: true,
): Promise<Columns> {
  const lineup = await Lineup.of(game, agent, shard);
  return lineup.explaining(async () => {
    const columns = await rowsOf(game, lineup, shard, isStrict);
    const { hidden, hasHidden } = lineup.referee.strictRules;
    if (isStrict && hidden && !hasHidden && shard.end - shard.start > 1) {
      throw new RuleFault("view leaks: in every position met, it holds the whole state");
    }
    return columns;
  });
}

export const rulesForm: Form<Definition> = { columnTypes, play, replay };

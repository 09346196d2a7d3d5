// Which games make an episode: who sits where, and whose row each seat counts for.

import type { AgentConfig, LabelledAgent, Shard } from "../core/game.js";
import { below, quickStream } from "../core/random.js";
import type { Outcome, Seating, Table } from "./table.js";

/** Up to this many orders are all played in each episode. Of more, one is drawn. */
const MOST_ORDERS = 6;
const ORDER_STREAM = 100;

export type Participants = Pick<Shard, "opponents" | "mutual" | "seed"> & { agent: AgentConfig };

/** One game of an episode. */
export class SeatedGame {
  #seating?: Seating;

  /**
   * `seatsOf` has, for each side, its seats. The agent is side 0, and its opponents follow.
   * `names` has each seat's agent.
   */
  constructor(
    private readonly sitDown: () => Promise<Seating>,
    readonly seatsOf: number[][],
    readonly names: string[],
  ) {}

  play(episode: number): Outcome | Promise<Outcome> {
    if (this.#seating) return this.#seating(episode);
    return this.sitDown().then((seating) => (this.#seating = seating)(episode));
  }
}

/** Each way to fill `places` from `count` opponents with as many different ones as fit, if those are few. */
function allOrders(count: number, places: number): number[][] | undefined {
  if (count ** places > 64) return undefined;
  const orders = Array.from({ length: count ** places }, (_, code) =>
    Array.from({ length: places }, (__, place) => Math.floor(code / count ** place) % count),
  ).filter((order) => new Set(order).size === Math.min(count, places));
  return orders.length <= MOST_ORDERS ? orders : undefined;
}

const labelOf = (agent: AgentConfig): string => (agent as LabelledAgent).label;

/** The different orders of some items, which may repeat. */
function* permutations(items: string[]): Generator<string[]> {
  if (items.length === 0) yield [];
  for (const first of new Set(items)) {
    for (const rest of permutations(items.toSpliced(items.indexOf(first), 1)))
      yield [first, ...rest];
  }
}

function shuffled<Item>(items: Item[], random: () => number): Item[] {
  for (let i = items.length - 1; i > 0; i--) {
    const j = below(i + 1, random);
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}

export class Lineup {
  /** Of every episode, if they all have the same. */
  readonly #games?: SeatedGame[];
  readonly #byOrder = new Map<string, SeatedGame[]>();
  /** At a league's table: its different agents, and a label for each seat. */
  readonly #sides = new Map<string, AgentConfig>();
  readonly #members: string[] = [];

  constructor(
    private readonly table: Table,
    private readonly seats: number,
    private readonly participants: Participants,
  ) {
    const { agent, opponents, mutual } = participants;
    if (!opponents) this.#games = [this.#alone(agent)];
    else if (mutual) {
      for (const each of [agent, ...opponents]) this.#sides.set(labelOf(each), each);
      // Sorted, so that every side sees the same games.
      this.#members = [agent, ...opponents].map(labelOf).sort();
      const orders = [];
      for (const order of permutations(this.#members)) if (orders.push(order) > MOST_ORDERS) break;
      if (orders.length <= MOST_ORDERS) this.#games = this.#meeting(orders);
    } else if (seats > 2 || opponents.length === 1) {
      this.#games = allOrders(opponents.length, seats - 1)?.flatMap((order, round) =>
        this.#against(order, round),
      );
    }
  }

  /** They all have the same chances. */
  gamesOf(episode: number): SeatedGame[] {
    if (this.#games) return this.#games;
    if (this.participants.mutual) {
      const random = quickStream(this.participants.seed, episode, ORDER_STREAM);
      const order = shuffled([...this.#members], random);
      // Each agent still gets each seat.
      const turned = (_: string, by: number): string[] => [
        ...order.slice(by),
        ...order.slice(0, by),
      ];
      return this.#kept(order, () => this.#meeting(order.map(turned)));
    }
    const order = this.#orderIn(episode);
    return this.#kept(order, () => this.#against(order, 0));
  }

  #kept(order: unknown[], make: () => SeatedGame[]): SeatedGame[] {
    const key = JSON.stringify(order);
    if (!this.#byOrder.has(key)) this.#byOrder.set(key, make());
    return this.#byOrder.get(key)!;
  }

  /** With two seats the opponents take turns. */
  #orderIn(episode: number): number[] {
    const { opponents, seed } = this.participants;
    if (this.seats === 2) return [episode % opponents!.length];
    const random = quickStream(seed, episode, ORDER_STREAM);
    const drawn = shuffled([...opponents!.keys()], random);
    return shuffled(
      Array.from({ length: this.seats - 1 }, (_, i) => drawn[i % drawn.length]),
      random,
    );
  }

  #game(agents: AgentConfig[], number: number, seatsOf: number[][]): SeatedGame {
    return new SeatedGame(() => this.table.seat(agents, number), seatsOf, agents.map(labelOf));
  }

  /** An agent in every seat needs one game. */
  #alone(agent: AgentConfig): SeatedGame {
    const agents = Array<AgentConfig>(this.seats).fill(agent);
    return this.#game(agents, 0, [[...agents.keys()]]);
  }

  /** The agent in each seat, with the opponents of `order` in the rest. */
  #against(order: number[], round: number): SeatedGame[] {
    const { agent, opponents } = this.participants;
    const others = order.map((i) => opponents![i]);
    return Array.from({ length: this.seats }, (_, own) => {
      const seatsOf = [[own], ...opponents!.map((): number[] => [])];
      for (const [place, i] of order.entries()) seatsOf[i + 1].push(place + Number(place >= own));
      return this.#game(others.toSpliced(own, 0, agent), round * this.seats + own, seatsOf);
    });
  }

  /** Each game counts for every agent in it. They are in the order of the first agent's seat. */
  #meeting(orders: string[][]): SeatedGame[] {
    const sides = [...this.#sides.keys()];
    return orders
      .sort((a, b) => a.indexOf(sides[0]) - b.indexOf(sides[0]))
      .map((order, number) =>
        this.#game(
          order.map((label) => this.#sides.get(label)!),
          number,
          sides.map((side) => [...order.keys()].filter((seat) => order[seat] === side)),
        ),
      );
  }
}

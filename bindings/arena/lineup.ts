// Which games make an episode: who sits where, and whose row each seat counts for.

import type { AgentConfig, Shard } from "../core/game.js";
import { below, quickStream } from "../core/random.js";
import type { Outcome, Seating, Table } from "./table.js";

/** Up to this many orders of the opponents are all played in each episode. Of more, one is drawn. */
const MOST_ORDERS = 6;
const ORDER_STREAM = 100;

export type Participants = Pick<Shard, "opponents" | "mutual" | "seed"> & { agent: AgentConfig };

/** One game of an episode. */
export class SeatedGame {
  #seating?: Seating;

  /** `counted` has the seats that count for a row: the agent's is side 0, and its rival's side 1. */
  constructor(
    private readonly sitDown: () => Promise<Seating>,
    readonly counted: { side: number; seat: number }[],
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

function shuffled(items: number[], random: () => number): number[] {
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

  constructor(
    private readonly table: Table,
    private readonly seats: number,
    private readonly participants: Participants,
  ) {
    const { agent, opponents, mutual } = participants;
    if (!opponents) this.#games = [this.#alone(agent)];
    else if (mutual) this.#games = this.#meeting(agent, opponents[0]);
    else if (seats > 2 || opponents.length === 1) {
      this.#games = allOrders(opponents.length, seats - 1)?.flatMap((order, round) =>
        this.#against(order, round),
      );
    }
  }

  /** They all have the same chances. */
  gamesOf(episode: number): SeatedGame[] {
    if (this.#games) return this.#games;
    const order = this.#orderIn(episode);
    const key = order.join();
    if (!this.#byOrder.has(key)) this.#byOrder.set(key, this.#against(order, 0));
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

  #game(agents: AgentConfig[], number: number, counted: SeatedGame["counted"]): SeatedGame {
    return new SeatedGame(() => this.table.seat(agents, number), counted);
  }

  /** An agent in every seat needs one game. */
  #alone(agent: AgentConfig): SeatedGame {
    const counted = Array.from({ length: this.seats }, (_, seat) => ({ side: 0, seat }));
    return this.#game(
      counted.map(() => agent),
      0,
      counted,
    );
  }

  /** The agent in each seat, with `others` in the rest. */
  #round(agent: AgentConfig, others: AgentConfig[], round: number, side = 0): SeatedGame[] {
    return Array.from({ length: this.seats }, (_, seat) =>
      this.#game(others.toSpliced(seat, 0, agent), round * this.seats + seat, [{ side, seat }]),
    );
  }

  #against(order: number[], round: number): SeatedGame[] {
    const { agent, opponents } = this.participants;
    return this.#round(
      agent,
      order.map((i) => opponents![i]),
      round,
    );
  }

  /** With two seats each game counts for both. With more, each plays alone against copies of the other. */
  #meeting(agent: AgentConfig, rival: AgentConfig): SeatedGame[] {
    const copies = (each: AgentConfig): AgentConfig[] => Array(this.seats - 1).fill(each);
    const own = this.#round(agent, copies(rival), 0);
    if (this.seats > 2) return [...own, ...this.#round(rival, copies(agent), 1, 1)];
    for (const [seat, { counted }] of own.entries()) counted.push({ side: 1, seat: 1 - seat });
    return own;
  }
}

import type { ColumnValues } from "../findings.js";

export const lengthOf = (columns: ColumnValues): number => Object.values(columns)[0].length;

function slice(columns: ColumnValues, from: number, to?: number): ColumnValues {
  const cut = (cells: ColumnValues[string]): ColumnValues[string] =>
    ArrayBuffer.isView(cells)
      ? (cells as unknown as Float64Array).subarray(from, to)
      : (cells as (number | string)[]).slice(from, to);
  return Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cut(cells)]));
}

/** Holds each agent's rows back until every agent still playing has reached the same episodes. */
export class Alignment {
  readonly #waiting: Map<string, ColumnValues[]>;

  constructor(agents: string[]) {
    this.#waiting = new Map(agents.map((agent) => [agent, []]));
  }

  drop(agent: string): void {
    this.#waiting.delete(agent);
  }

  /** Takes an agent's next rows, which must not change, and gives each stretch that they complete. */
  *add(agent: string, columns: ColumnValues): Generator<Map<string, ColumnValues>> {
    const own = this.#waiting.get(agent);
    if (!own || lengthOf(columns) === 0) return;
    own.push(columns);
    const queues = [...this.#waiting];
    while (queues.every(([, queue]) => queue.length > 0)) {
      const length = Math.min(...queues.map(([, [head]]) => lengthOf(head)));
      const take = (queue: ColumnValues[]): ColumnValues => {
        const head = queue.shift()!;
        if (lengthOf(head) > length) queue.unshift(slice(head, length));
        return slice(head, 0, length);
      };
      yield new Map(queues.map(([name, queue]) => [name, take(queue)]));
    }
  }
}

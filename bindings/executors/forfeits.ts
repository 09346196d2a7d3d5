// `--on-error lose`: a fault of a user's agent costs it that episode, and the shard goes on.

import { isDeepEqual } from "../core/data.js";
import type { AgentError, Blame } from "../agents/watch.js";
import type { Executor } from "../experiment/schedule.js";
import { columnsOf, joinRows } from "../core/columns.js";
import { InputError } from "../core/errors.js";
import { type AgentConfig, AGENT_ERROR, type Game, OPPONENT_ERROR } from "../core/game.js";
import type { Played, Shard } from "../core/game.js";
import type { Columns } from "../core/types.js";

const EMPTY = { float64: NaN, uint32: 0, boolean: false, text: "" };

const isSame = (a: AgentConfig, b: AgentConfig): boolean =>
  a.name === b.name && isDeepEqual(a.parameters, b.parameters);

function forfeitedRow(game: Game, by: "agent" | "opponent", message: string): Columns {
  const cells = game.forfeit?.(by);
  if (by === "opponent" && !cells) {
    throw new InputError(`${message} (an opponent can only forfeit in a game that has a range)`);
  }
  const empty = Object.entries(game.columns).map(([name, type]) => [name, EMPTY[type]]);
  // The row has the agent and the episode, and reasons that are alike are counted together.
  const reason = by === "agent" ? message.replace(/^.*?: it /, "") : message;
  const column = by === "agent" ? AGENT_ERROR : OPPONENT_ERROR;
  return columnsOf(game.columns, [{ ...Object.fromEntries(empty), ...cells, [column]: reason }]);
}

/** `game` has the columns for the reasons. */
export function withForfeits<Inner extends Executor>(executor: Inner, game: Game): Inner {
  const completed = (columns: Columns, length: number): Columns =>
    Object.fromEntries(
      Object.keys(game.columns).map((name) => [name, columns[name] ?? Array(length).fill("")]),
    );

  async function forfeit(shard: Shard, { agent }: Blame, message: string): Promise<Columns[]> {
    if (agent.isOpponent) return shard.agents.map(() => forfeitedRow(game, "opponent", message));
    const others = shard.agents.filter((each) => !isSame(each, agent));
    const rows = others.length > 0 ? await play({ ...shard, agents: others }) : [];
    return shard.agents.map((each) =>
      others.includes(each) ? rows[others.indexOf(each)] : forfeitedRow(game, "agent", message),
    );
  }

  async function play(shard: Shard): Promise<Columns[]> {
    const parts: Columns[][] = [];
    for (let { start } = shard; start < shard.end;) {
      try {
        const { columns } = await executor.play({ ...shard, start });
        parts.push(columns.map((each) => completed(each, shard.end - start)));
        break;
      } catch (error) {
        const { blame, message } = error as AgentError;
        if (!(blame?.episode >= start && blame.episode < shard.end)) throw error;
        const { episode } = blame;
        if (episode > start) parts.push(await play({ ...shard, start, end: episode }));
        start = episode + 1;
        parts.push(await forfeit({ ...shard, start: episode, end: start }, blame, message));
      }
    }
    return shard.agents.map((_, i) => joinRows(parts.map((part) => part[i])));
  }

  async function timed(shard: Shard): Promise<Played> {
    const began = performance.now();
    return { columns: await play(shard), seconds: (performance.now() - began) / 1000 };
  }

  return { ...executor, play: timed };
}

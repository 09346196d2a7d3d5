// Under `--on-error lose` or a clock, a fault of a user's agent costs it one game, and the shard
// goes on. Rows arrive episode by episode, so that a finished one is never played again: it would
// get a second chance to fail.

import { runsUsersCode } from "../agents/kinds.js";
import { type AgentError, isTimeOut } from "../agents/watch.js";
import { columnsOf, joinRows } from "../core/columns.js";
import { isDeepEqual } from "../core/data.js";
import { AGENT_ERROR, type AgentConfig, type Forfeit, type Game, RECORD } from "../core/game.js";
import type { Played, Shard } from "../core/game.js";
import type { Columns } from "../core/types.js";
import type { Executor } from "../experiment/schedule.js";

const EMPTY = { float64: NaN, uint32: 0, boolean: false, text: "" };

const isSame = (a: AgentConfig, b: AgentConfig): boolean =>
  a.name === b.name && isDeepEqual(a.parameters, b.parameters);

/** `game` has the columns for the reasons. */
export function withForfeits<Inner extends Executor>(executor: Inner, game: Game): Inner {
  function completed(columns: Columns, { recording }: Shard): Columns {
    const { length } = Object.values(columns)[0];
    const names = [...Object.keys(game.columns), ...(recording ? [RECORD] : [])];
    return {
      ...Object.fromEntries(names.map((name) => [name, Array(length).fill("")])),
      ...columns,
    };
  }

  /** The rows of a shard of one episode, in a game without seats. */
  async function forfeit(shard: Shard, { blame, reason }: AgentError): Promise<Columns[]> {
    const empty = Object.entries(game.columns).map(([name, type]) => [name, EMPTY[type]]);
    const lost = columnsOf(game.columns, [{ ...Object.fromEntries(empty), [AGENT_ERROR]: reason }]);
    const others = shard.agents.filter((each) => !isSame(each, blame.agent));
    const rows = others.length > 0 ? await play({ ...shard, agents: others }) : [];
    return shard.agents.map((each) => rows[others.indexOf(each)] ?? lost);
  }

  async function play(shard: Shard): Promise<Columns[]> {
    const episodes: Columns[][] = [];
    const forfeits: Forfeit[] = [];
    const next = (): number => shard.start + episodes.length;
    while (next() < shard.end) {
      try {
        await executor.play({ ...shard, start: next(), forfeits }, (rows) => episodes.push(rows));
      } catch (thrown) {
        const error = thrown as AgentError;
        const { blame, reason } = error;
        if (blame?.episode !== next() || !(shard.onError || isTimeOut(reason))) throw error;
        if (blame.at) forfeits.push({ ...blame.at, episode: next(), reason });
        else episodes.push(await forfeit({ ...shard, start: next(), end: next() + 1 }, error));
      }
    }
    return shard.agents.map((_, i) => joinRows(episodes.map((rows) => completed(rows[i], shard))));
  }

  async function timed(shard: Shard): Promise<Played> {
    const began = performance.now();
    const columns = shard.agents.some((agent) => runsUsersCode(game, agent))
      ? await play(shard)
      : (await executor.play(shard)).columns.map((each) => completed(each, shard));
    return { columns, seconds: (performance.now() - began) / 1000 };
  }

  return { ...executor, play: timed };
}

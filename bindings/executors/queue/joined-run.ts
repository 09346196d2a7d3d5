// A worker's part in one run: what it checks before it agrees, and the threads that then play.

import { type AgentConfig, type Game, mayForfeit, withErrorColumns } from "../../core/game.js";
import type { PackedShard, Range, ShardTarget } from "../../core/game.js";
import type { Columns } from "../../core/types.js";
import type { Executor } from "../../experiment/schedule.js";
import { InputError } from "../../core/errors.js";
import type { Inputs } from "../../core/inputs.js";
import { fromListing } from "../../experiment/listing.js";
import { isProgram, moduleOf } from "../../agents/kinds.js";
import { completeSettings } from "../../core/settings.js";
import { completeAgent } from "../../experiment/agents.js";
import { withForfeits } from "../forfeits.js";
import { poolExecutor } from "../pool.js";
import { engineOf, RECORD, recordSchema, originSchema, shardSchema } from "./protocol.js";
import type { Outcome } from "./reply.js";

export interface WorkerSettings {
  threads: number;
  allowModules: boolean;
  allowPrograms: boolean;
  loadGame: (name: string, inputs: Inputs) => Promise<Game>;
  loadWorkerScript: (game: Game) => Promise<string>;
  packShard: (target: Omit<ShardTarget, "folder">, range: Range, columns: Columns) => PackedShard;
}

export interface JoinedRun {
  play(shard: unknown): Promise<Outcome>;
  close(): Promise<void>;
}

const refusing = (refusal: string): JoinedRun => ({
  play: async () => ({ refusal }),
  close: async () => {},
});

/** `fields` are those of the run's hash in Redis. */
export async function joinRun(
  fields: Record<string, Buffer>,
  settings: WorkerSettings,
): Promise<JoinedRun> {
  try {
    const written = JSON.parse(fields[RECORD].toString());
    const origin = originSchema.parse(written);
    // A record that cannot be read may be another release's, which is then the thing to say.
    const { data: record, error } = recordSchema.safeParse(written);
    const damaged = ({ name }: { name: string }): Error => new Error(`${name} arrived damaged`);
    const inputs = await fromListing(record?.inputs ?? {}, (hash) => fields[hash], damaged);
    const game = await settings.loadGame(origin.game, inputs);
    const script = await settings.loadWorkerScript(game);
    const engine = engineOf(game, script);
    if (engine !== origin.engine)
      return refusing(`has ${engine}, and the run needs ${origin.engine}`);
    if (!record) throw error;

    const pool = poolExecutor(script, settings.threads, record.timeout, game.share);
    return {
      play: (shard) => play(shard, game, inputs, pool, settings).catch(asFailure),
      close: () => pool.close(),
    };
  } catch (error) {
    return refusing(`cannot read the run: ${(error as Error).message}`);
  }
}

async function play(
  written: unknown,
  game: Game,
  inputs: Inputs,
  pool: Executor,
  { allowModules, allowPrograms, packShard }: WorkerSettings,
): Promise<Outcome> {
  const { targets, ...shard } = shardSchema.parse(written);
  const options = completeSettings("option", game.options, shard.options);
  const complete = (agent: AgentConfig): AgentConfig => completeAgent(game, agent, inputs);
  const [agents, opponents] = [shard.agents.map(complete), shard.opponents?.map(complete)];
  const code = [...agents, ...(opponents ?? [])].flatMap(
    (agent) => moduleOf(game, agent, inputs) ?? [],
  );
  if (game.source) code.push(inputs[game.source]);
  if (!allowModules && !code.every(isProgram)) {
    return { refusal: "runs no agent modules, as it was not started with --allow-modules" };
  }
  if (!allowPrograms && code.some(isProgram)) {
    return { refusal: "runs no programs, as it was not started with --allow-programs" };
  }
  const executor = mayForfeit(shard) ? withForfeits(pool, withErrorColumns(game)) : pool;
  const played = await executor.play({ ...shard, options, agents, opponents, inputs });
  const packed = targets?.map((target, i) => packShard(target, shard, played.columns[i]));
  return { played: { ...played, packed } };
}

function asFailure(error: Error): Outcome {
  return { failure: error.message, badInput: error instanceof InputError };
}

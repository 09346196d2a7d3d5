// A worker's part in one run: what it checks before it agrees, and the threads that then play.

import type { Game, Agent } from "../../game/game.js";
import type { Executor } from "../../experiment/schedule.js";
import { findName, InputError } from "../../game/errors.js";
import type { Inputs } from "../../game/inputs.js";
import { fromListing } from "../../experiment/listing.js";
import { runsUsersCode } from "../../agents/modules.js";
import { completeSettings } from "../../game/settings.js";
import { poolExecutor } from "../pool.js";
import { engineOf, RECORD, recordSchema, originSchema, shardSchema } from "./protocol.js";
import type { Outcome } from "./reply.js";

export interface WorkerSettings {
  threads: number;
  allowModules: boolean;
  loadGame: (name: string) => Promise<Game>;
  loadWorkerScript: (game: Game) => Promise<string>;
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
    const game = await settings.loadGame(origin.game);
    const script = await settings.loadWorkerScript(game);
    const engine = engineOf(game, script);
    if (engine !== origin.engine)
      return refusing(`has ${engine}, and the run needs ${origin.engine}`);

    const record = recordSchema.parse(written);
    const damaged = ({ name }: { name: string }): Error => new Error(`${name} arrived damaged`);
    const inputs = fromListing(record.inputs, (hash) => fields[hash], damaged);
    const pool = poolExecutor(script, settings.threads, record.timeout);
    return {
      play: (shard) => play(shard, game, inputs, pool, settings.allowModules).catch(asFailure),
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
  allowModules: boolean,
): Promise<Outcome> {
  const shard = shardSchema.parse(written);
  const options = completeSettings("option", game.options, shard.options);
  const agents = shard.agents.map((agent): Agent => {
    const name = findName("agent", agent.name, Object.keys(game.agents));
    const { parameters } = game.agents[name];
    return { name, parameters: completeSettings("parameter", parameters, agent.parameters) };
  });
  if (!allowModules && agents.some((agent) => runsUsersCode(game, agent))) {
    return { refusal: "runs no agent modules, as it was not started with --allow-modules" };
  }
  return { played: await pool.play({ ...shard, options, agents, inputs }) };
}

function asFailure(error: Error): Outcome {
  return { failure: error.message, badInput: error instanceof InputError };
}

// A worker's part in one run: what it checks before it agrees, and the threads that then play.

import type { Game, Player } from "../../experiment/game.js";
import type { Executor } from "../../experiment/drive.js";
import { findName, InputError } from "../../experiment/errors.js";
import type { Inputs } from "../../experiment/inputs.js";
import { putTogether } from "../../experiment/listing.js";
import { runsUsersCode } from "../../experiment/modules.js";
import { completeSettings } from "../../experiment/settings.js";
import { poolExecutor } from "../pool.js";
import { engineOf, ORDER, orderSchema, originSchema, shardSchema } from "./protocol.js";
import type { Outcome } from "./reply.js";

export interface Abilities {
  threads: number;
  allowModules: boolean;
  loadGame: (name: string) => Promise<Game>;
  loadWorkerScript: (game: Game) => Promise<string>;
}

export interface Engagement {
  play(shard: unknown): Promise<Outcome>;
  close(): Promise<void>;
}

const refusing = (refusal: string): Engagement => ({
  play: async () => ({ refusal }),
  close: async () => {},
});

/** `fields` are those of the run's hash in Redis. */
export async function engage(
  fields: Record<string, Buffer>,
  abilities: Abilities,
): Promise<Engagement> {
  try {
    const written = JSON.parse(fields[ORDER].toString());
    const origin = originSchema.parse(written);
    const game = await abilities.loadGame(origin.game);
    const script = await abilities.loadWorkerScript(game);
    const engine = engineOf(game, script);
    if (engine !== origin.engine)
      return refusing(`has ${engine}, and the run needs ${origin.engine}`);

    const order = orderSchema.parse(written);
    const damaged = ({ name }: { name: string }): Error => new Error(`${name} arrived damaged`);
    const inputs = putTogether(order.inputs, (hash) => fields[hash], damaged);
    const pool = poolExecutor(script, abilities.threads, order.timeout);
    return {
      play: (shard) => play(shard, game, inputs, pool, abilities.allowModules).catch(asFailure),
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
  const players = shard.players.map((player): Player => {
    const name = findName("agent", player.name, Object.keys(game.agents));
    const { parameters } = game.agents[name];
    return { name, parameters: completeSettings("parameter", parameters, player.parameters) };
  });
  if (!allowModules && players.some((player) => runsUsersCode(game, player))) {
    return { refusal: "runs no agent modules, as it was not started with --allow-modules" };
  }
  return { played: await pool.play({ ...shard, options, players, inputs }) };
}

function asFailure(error: Error): Outcome {
  return { failure: error.message, badInput: error instanceof InputError };
}

// The agents that come from users' files: modules, and trained networks.

import { Engine, type Judge, type Policy } from "../kernel/engine.js";
import { InputError, within } from "../../../game/errors.js";
import type { Agent } from "../../../game/game.js";
import type { Inputs } from "../../../game/inputs.js";
import { MODULE_AGENT, heartbeat, UserModule } from "../../../agents/modules.js";
import { policyOf } from "./built-in.js";
import { formatBoard, type Move, MOVES, movesIn } from "../rules/board.js";
import { readWeights } from "../formats/weights.js";

/** By digest. A network takes up to 256 MB, so those of earlier runs make way. */
const judges = new Map<string, Judge>();

function judgeFor(inputs: Inputs, digest: string, make: () => Judge): Judge {
  for (const held of judges.keys()) if (!(held in inputs)) judges.delete(held);
  if (!judges.has(digest)) judges.set(digest, make());
  return judges.get(digest)!;
}

export function networkIn(inputs: Inputs, { parameters }: Agent): Judge {
  const digest = String(parameters.weights);
  if (!digest) throw new InputError("ntuple needs weights=FILE; make one with: playout 2048 train");
  const { source, files } = inputs[digest];
  if (files.length > 1) throw new InputError(`${source} holds several networks: name one`);
  return judgeFor(inputs, digest, () => {
    const { header, fill } = within(source, () => readWeights(files[0].bytes));
    return { network: header, fill };
  });
}

function heuristicIn(module: UserModule, form: "line" | "heuristic"): Judge {
  const ask = (input: number[] | number[][]): number => {
    const value = module.call(form, input);
    if (Number.isFinite(value)) return value as number;
    return module.refuseResult(value, `a finite number, for ${JSON.stringify(input)}`);
  };
  return form === "line" ? { line: remembering(ask) } : { board: ask };
}

/** The kernel has a table for 4×4 alone. This spares the user's function on other boards. */
function remembering(line: (tiles: number[]) => number): (tiles: number[]) => number {
  const known = new Map<number, number>();
  return (tiles) => {
    const key = tiles.reduce((digits, tile) => 64 * digits + 32 - Math.clz32(tile), 1);
    if (known.size > 2 ** 20) known.clear();
    if (!known.has(key)) known.set(key, line(tiles));
    return known.get(key)!;
  };
}

function chooserIn(module: UserModule): Policy {
  return {
    choose(legalMoves, engine) {
      const turn = { board: engine.board, legal: movesIn(legalMoves), random: engine.random };
      const answer = module.callWithRandom("move", turn);
      const move = MOVES.indexOf(answer as Move);
      if (move >= 0 && (legalMoves >> move) & 1) return move;
      return module.refuseResult(answer, `a legal move (${movesIn(legalMoves).join(", ")})`);
    },
  };
}

export async function loadPolicy(agent: Agent, inputs: Inputs): Promise<Policy> {
  if (agent.name === "ntuple") return policyOf(agent, networkIn(inputs, agent));
  const { file, heuristic } = agent.parameters;
  if (agent.name !== MODULE_AGENT && !heuristic) return policyOf(agent);

  const digest = String(heuristic ?? file);
  const module = await UserModule.load(inputs, digest);
  const form = heuristic
    ? module.form("line", "heuristic")
    : module.form("move", "line", "heuristic");
  const policy =
    form === "move"
      ? chooserIn(module)
      : {
          ...policyOf(
            agent,
            judgeFor(inputs, digest, () => heuristicIn(module, form)),
          ),
          pulse: heartbeat,
        };
  const engine = Engine.for(policy);
  module.position = () => {
    const { episode, moves } = engine.progress;
    return `episode ${episode}, move ${moves + 1}, on ${formatBoard(engine.board)}`;
  };
  return policy;
}

import type { AgentConfig } from "../../../core/game.js";
import type { SearchLimits, Size } from "../kernel/types.js";

const LANES = 16;
/** With this many games for each lane, those that wait for the last ones are a small part. */
const GAMES_PER_LANE = 8;

const byRule = ({ name }: AgentConfig): boolean => name === "random" || name === "greedy";

/** Rough, but good enough to size shards. */
export function secondsPerEpisode({ rows, columns }: Size, agent: AgentConfig): number {
  const { name, parameters } = agent;
  const cells = rows * columns;
  // Each further cell makes a game about a fifth longer.
  const randomMoves = 120 * 1.21 ** (cells - 16);
  const laneMove = cells === 16 ? 8e-9 : 6e-10 * cells + 4e-9;
  if (byRule(agent)) return (name === "random" ? 1 : 2.2) * randomMoves * laneMove;

  // An agent that plays well gets one tile further for each cell, which takes twice as long.
  const longer = cells < 16 ? 1.6 ** (cells - 16) : 2 ** (cells - 16);
  if (name === "montecarlo") {
    return 1500 * longer * (2 * Number(parameters.playouts) + LANES) * randomMoves * laneMove;
  }
  if (name === "mcts") return 800 * longer * Number(parameters.iterations) * 3e-5;
  if (name === "minimax") return 800 * longer * 6e-5 * 12 ** (Number(parameters.depth) - 1);
  const { depth = 1, positions = 0 } = parameters as Partial<SearchLimits>;
  const searched = depth === "auto" ? positions / 3 : 4 * 25 ** (depth - 1);
  const moves = (depth === 1 && name !== "ntuple" ? 1000 : 5000) * longer;
  return moves * (searched + 4) * (cells > 16 ? 2e-7 : name === "ntuple" ? 1e-7 : 1e-8);
}

export function minShardEpisodes(_: Size, agent: AgentConfig): number {
  return byRule(agent) ? LANES * GAMES_PER_LANE : 1;
}

// Any agent, built in or a user's, made ready to play.

import { MODULE_AGENT } from "../../../agents/kinds.js";
import { type Lineup, loadCode } from "../../../agents/load.js";
import type { UserCode } from "../../../agents/user-code.js";
import { policyOf } from "./built-in.js";
import { networkIn } from "./networks.js";
import { ChoosingAgent } from "./own/choosing.js";
import { EvaluatingAgent } from "./own/evaluating.js";
import { PolicyAgent, type ReadyAgent } from "./ready.js";
import { SEARCHING_AGENTS, SearchingAgent } from "./searching.js";

/** Beside one of the other forms, a function named `evaluate` is taken for its helper. */
function formOf<Name extends string>(module: UserCode, ...names: Name[]): Name | "evaluate" {
  if (module.transport.kind === "wasm") return "evaluate";
  const hasOther = names.some((name) => typeof module.transport.exports?.[name] === "function");
  return hasOther ? module.form(...names) : module.form<Name | "evaluate">(...names, "evaluate");
}

export async function loadAgent(lineup: Lineup): Promise<ReadyAgent> {
  const { agent, inputs } = lineup;
  if (agent.name in SEARCHING_AGENTS) return new SearchingAgent(agent);
  if (agent.name === "ntuple") return new PolicyAgent(policyOf(agent, networkIn(inputs, agent)));
  const { file, heuristic } = agent.parameters;
  const isModule = agent.name === MODULE_AGENT;
  if (!isModule && !heuristic) return new PolicyAgent(policyOf(agent));

  const module = await loadCode(lineup, isModule ? file : heuristic);
  const form = isModule
    ? formOf(module, "move", "line", "heuristic")
    : formOf(module, "heuristic", "line");
  return form === "move" ? new ChoosingAgent(module) : EvaluatingAgent.of(module, form, agent);
}

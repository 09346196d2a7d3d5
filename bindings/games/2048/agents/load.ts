// Any agent, built in or a user's, made ready to play.

import type { AgentConfig } from "../../../core/game.js";
import type { Inputs } from "../../../core/inputs.js";
import { MODULE_AGENT, UserModule } from "../../../agents/modules.js";
import { policyOf } from "./built-in.js";
import { networkIn } from "./networks.js";
import { ChoosingAgent } from "./own/choosing.js";
import { EvaluatingAgent } from "./own/evaluating.js";
import { PolicyAgent, type ReadyAgent } from "./ready.js";

/** Beside one of the other forms, a function named `evaluate` is taken for its helper. */
function formOf<Name extends string>(module: UserModule, ...names: Name[]): Name | "evaluate" {
  if (module.wasm) return "evaluate";
  const hasOther = names.some((name) => typeof module.exports?.[name] === "function");
  return hasOther ? module.form(...names) : module.form<Name | "evaluate">(...names, "evaluate");
}

export async function loadAgent(agent: AgentConfig, inputs: Inputs): Promise<ReadyAgent> {
  if (agent.name === "ntuple") return new PolicyAgent(policyOf(agent, networkIn(inputs, agent)));
  const { file, heuristic } = agent.parameters;
  const isModule = agent.name === MODULE_AGENT;
  if (!isModule && !heuristic) return new PolicyAgent(policyOf(agent));

  const module = await UserModule.load(inputs, isModule ? file : heuristic, agent);
  const form = isModule
    ? formOf(module, "move", "line", "heuristic")
    : formOf(module, "heuristic", "line");
  return form === "move" ? new ChoosingAgent(module) : EvaluatingAgent.of(module, form, agent);
}

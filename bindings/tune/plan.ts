// Checks a tuning and completes it: what is tuned, and how the budget is divided.

import { isProgram, isWasm, MODULE_AGENT, moduleOf, runsUsersCode } from "../agents/kinds.js";
import { splitSpec } from "../experiment/agent-specs.js";
import { relabel, specOf } from "../experiment/labels.js";
import { parameterSchemas } from "../experiment/agents.js";
import { InputError, quote } from "../core/errors.js";
import type { LabelledAgent, Setup } from "../core/game.js";
import { formatPairs, type Settings } from "../core/values.js";
import { plural } from "../stats/format.js";
import { boundedDomains, limitDomains, namedDomains } from "./domains.js";
import { leastBudget } from "./optimiser.js";
import { type Objective, objectiveOf } from "./scores.js";
import type { Domain, Domains } from "./space.js";

export interface Plan {
  /** Its one agent is the start, and its episodes are the whole budget. */
  setup: Setup;
  domains: Domains;
  objective: Objective;
  /** The episodes that each of the two agents plays in the confirmation. */
  confirming: number;
  /** The episodes of the search. */
  searching: number;
}

/** Default budgets go by estimates and not by the clock, so that a command always gives one result. */
const DEFAULT_SECONDS = 30;
const DEFAULT_MOST = { builtIn: 10_000_000, module: 30_000, slow: 3000 };
const DEFAULT_LEAST = 400;
/** Each agent's share of the budget. A small budget gives the larger share, up to `ENOUGH`. */
const CONFIRMING_SHARES = [0.05, 0.15];
const ENOUGH = 500;

function defaultBudget(setup: Setup): number {
  const { game, options, agents, opponents = [], inputs } = setup;
  const isModule = [...agents, ...opponents].some((agent) => runsUsersCode(game, agent));
  const [{ name }] = agents;
  // In a user's game, those of playout's agents that have parameters all search.
  const searches = game.source && name !== MODULE_AGENT && !game.agents[name].declared;
  const isSlow = searches || Object.values(inputs).some(isProgram);
  const kind = isSlow ? "slow" : isModule ? "module" : "builtIn";
  const affordable = Number(
    (DEFAULT_SECONDS / game.secondsPerEpisode(options, agents[0])).toPrecision(1),
  );
  return Math.max(DEFAULT_LEAST, Math.min(affordable, DEFAULT_MOST[kind]));
}

/** Such as a depth or a number of playouts, where more is better and the most would never end. */
const isCount = (domain: Domain): boolean =>
  "choices" in domain ? domain.choices.some(Number.isInteger) : Boolean(domain.integer);

function unnamedDomains(setup: Setup): Domains {
  const {
    game,
    agents: [agent],
    inputs,
  } = setup;
  const module = moduleOf(game, agent, inputs);
  if (module && isProgram(module)) {
    throw new InputError(
      "a program declares no parameters, so name each with its values, as in --parameter empty=0..40",
    );
  }
  if (module && isWasm(module)) {
    throw new InputError(`${agent.label} has nothing to tune: a WASM file takes no parameters`);
  }
  const fixed = splitSpec(specOf(agent))[1].map(([name]) => name);
  const bounded = Object.entries(boundedDomains(parameterSchemas(game, agent, inputs)));
  const isOffered = ([name, domain]: [string, Domain]): boolean =>
    module
      ? name in (module.parameters ?? {})
      : game.agents[agent.name].declared || !(isCount(domain) || name === "ms");
  const free = bounded.filter(([name]) => !fixed.includes(name));
  if (free.some(isOffered)) return Object.fromEntries(free.filter(isOffered));

  const [name] = bounded.find(isOffered) ?? free.at(0) ?? [];
  const advice = bounded.some(isOffered)
    ? `it sets all that would be tuned; to start from those values, name them, as in --parameter ${name}`
    : module
      ? "give its parameters bounds, as in: export const parameters = { weight: { default: 8, min: 0, max: 40 } }"
      : name
        ? `a count such as ${name} is only tuned when it is named with its values, as in --parameter ${name}=1..4`
        : "it has no parameter with bounds; --parameter NAME=MIN..MAX gives one some";
  throw new InputError(`${agent.label} has nothing to tune: ${advice}`);
}

function chooseDomains(setup: Setup, named: unknown): Domains {
  if (named === undefined) return unnamedDomains(setup);
  const isList = Array.isArray(named) && named.every((name) => typeof name === "string");
  const module = moduleOf(setup.game, setup.agents[0], setup.inputs);
  const takesAny = module && isProgram(module);
  const schemas = takesAny
    ? undefined
    : parameterSchemas(setup.game, setup.agents[0], setup.inputs);
  const domains = isList ? namedDomains(named, schemas) : {};
  if (Object.keys(domains).length > 0) return domains;
  throw new InputError(`parameters must be a list of at least one name, not ${quote(named)}`);
}

/** `named` are the parameters to tune. Without a budget of the user's, `setup.episodes` is replaced. */
export function planTuning(given: Setup, named: unknown, hasBudget: boolean): Plan {
  const { game, agents, minEpisodes, until } = given;
  const opponents = game.seats! > 1 ? (given.opponents ?? relabel(agents)) : undefined;
  const setup = { ...given, opponents, until: undefined, minEpisodes: undefined };
  if (agents.length > 1) {
    throw new InputError(
      `one agent is tuned at a time, and this names ${agents.length}; bounds are given as --parameter NAME=MIN..MAX`,
    );
  }
  if (until && !minEpisodes)
    throw new InputError("a tuning has a budget of episodes, and takes no until");
  const domains = chooseDomains(setup, named);
  limitDomains(domains);
  const episodes = hasBudget ? setup.episodes : defaultBudget(setup);
  const [small, large] = CONFIRMING_SHARES.map((share) => share * episodes);
  const confirming = Math.floor(Math.max(small, Math.min(large, ENOUGH)));
  const least = 2 * leastBudget(domains);
  if (episodes < least) {
    throw new InputError(
      `episodes is the whole budget, and ${plural(Object.keys(domains).length, "parameter")} cannot be tuned in under ${least}`,
    );
  }
  return {
    setup: { ...setup, episodes },
    domains,
    objective: objectiveOf(game.measures(agents), game),
    confirming,
    searching: episodes - 2 * confirming,
  };
}

export function withValues(agent: LabelledAgent, values: Settings): LabelledAgent {
  const [name, given] = splitSpec(specOf(agent));
  const shown = { ...(Object.fromEntries(given) as Settings), ...values };
  return {
    name: agent.name,
    parameters: { ...agent.parameters, ...values },
    label: `${name}:${formatPairs(shown)}`,
  };
}

/** The run of the tuned agent against the starting one. */
export function confirmationOf({ setup, confirming }: Plan, values: Settings): Setup {
  const [start] = setup.agents;
  return { ...setup, agents: relabel([withValues(start, values), start]), episodes: confirming };
}

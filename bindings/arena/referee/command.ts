// A referee's command, and the commands of the agents that go into it.

import { PROGRAM_PREFIX } from "../../agents/kinds.js";
import { InputError } from "../../core/errors.js";
import type { Settings } from "../../core/values.js";
import { MAX_SEATS } from "../../rules/rules.js";

const PLACEHOLDER = /\{([\w.-]+)\}/g;

/** Filled in for each game, in a referee's command and in an agent's. */
const OF_THE_GAME = ["seed", "episode"];

/** The names in braces, outside quotes. Quoted text may be a script with braces of its own. */
const namesIn = (command: string): string[] =>
  [...unquotedPart(command).matchAll(/(?<!\$)\{([a-z][\w.-]*)\}/gi)].map(([, name]) => name);

const unquotedPart = (command: string): string => command.replace(/"(?:\\"|[^"])*"|'[^']*'/g, "''");

/** A referee would take these for arguments, and might play on with the wrong input. */
export function checkReferee(command: string): void {
  const unknown = namesIn(command).find(
    (name) => !OF_THE_GAME.includes(name) && !/^agent\d+$/.test(name),
  );
  if (unknown) {
    throw new InputError(`{${unknown}} is not one of {agent0}, {agent1}…, {seed} and {episode}`);
  }
  const operator = /(?<=\s)(?:\d?[<>]|&&|\|)/.exec(unquotedPart(command));
  if (operator) {
    throw new InputError(`"${operator[0]}" needs a shell: write exec:sh -c 'COMMAND', or a script`);
  }
}

/** The number of different `{agentN}`, which count from 0. */
export function seatsIn(command: string): number {
  const numbers = new Set([...command.matchAll(/\{agent(\d+)\}/g)].map(([, number]) => number));
  const missing = Array.from({ length: numbers.size || 1 }, (_, i) => `${i}`).find(
    (i) => !numbers.has(i),
  );
  if (missing) {
    throw new InputError(
      `it has no {agent${missing}}: a referee's command has {agent0}, {agent1} and so on, one for each seat`,
    );
  }
  if (numbers.size <= MAX_SEATS) return numbers.size;
  throw new InputError(`it has ${numbers.size} seats, and the most is ${MAX_SEATS}`);
}

/** Other braces stay as they are, since an argument may be JSON. */
export function filledIn(text: string, values: Settings): string {
  return text.replace(PLACEHOLDER, (whole, name) =>
    Object.hasOwn(values, name) ? `${values[name]}` : whole,
  );
}

/** A parameter takes the place of its `{name}`, or else follows the command as `name=value`. */
export function agentCommand(source: string, parameters: Settings): string {
  const text = source.slice(PROGRAM_PREFIX.length).trim();
  const unset = namesIn(text).find((name) => !(OF_THE_GAME.includes(name) || name in parameters));
  if (unset) throw new InputError(`agent ${text}: {${unset}} has no value: add :${unset}=VALUE`);
  const others = Object.entries(parameters).filter(([name]) => !text.includes(`{${name}}`));
  return [filledIn(text, parameters), ...others.map((pair) => pair.join("="))].join(" ");
}

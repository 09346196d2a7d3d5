// A table at which someone else's program plays the whole game, and starts the agents itself.

import { runToEnd, withStderr } from "../../agents/transports/supervisor.js";
import { splitCommand, wordsOf } from "../../agents/transports/command-line.js";
import { faultAt, watcher } from "../../agents/watch.js";
import { InputError } from "../../core/errors.js";
import type { AgentConfig, Shard } from "../../core/game.js";
import type { Input } from "../../core/inputs.js";
import { GAME_STREAM, quickStream } from "../../core/random.js";
import { describeThrown, Fault } from "../../core/thrown.js";
import type { Outcome, Seating, Table } from "../table.js";
import { agentCommand, filledIn } from "./command.js";
import { pointsOf, readResult, type Result } from "./result.js";

const KEPT_CHARACTERS = 2000;

/** By seating, the first scores that this thread saw. */
const firstScores = new Map<string, string>();

/**
 * Nothing else shows whether a referee plays the same game every time: only scores with a margin,
 * such as 37 to 21, that never change.
 */
function mayDiffer(seating: string, { scores = [] }: Result): boolean {
  if (scores.length < 2 || Math.min(...scores) <= 1) return true;
  if (!firstScores.has(seating)) firstScores.set(seating, `${scores}`);
  return firstScores.get(seating) !== `${scores}`;
}

/** A path in a folder that exists. Other words may be names that only the referee knows. */
function isPath(word: string): boolean {
  const folder = /^([^:]*\/)[^/]+$/.exec(word)?.[1];
  return /^\.\.?\//.test(word) || (folder !== undefined && exists(folder));
}

const exists = (path: string): boolean => process.getBuiltinModule("fs").existsSync(path);

/** The referee would only say that a mistyped bot has lost, in every game. */
function checkExists(command: string): void {
  const [first, second = "", third = ""] = splitCommand(command);
  const script = /^[\w./][\w./-]*\.(py|[cm]?js|sh|rb)$/.test(second) && second;
  const paths = [isPath(first) && first, script, second === "-jar" && third];
  const missing = paths.find((path) => path && !path.includes("{") && !exists(path));
  if (missing) throw new InputError(`agent ${command}: there is no ${missing} here`);
}

export class RefereeTable implements Table {
  constructor(
    private readonly referee: Input,
    private readonly context: Pick<Shard, "inputs" | "seed">,
  ) {}

  async seat(agents: AgentConfig[]): Promise<Seating> {
    const programs = agents.map(({ parameters }) => this.context.inputs[String(parameters.file)]);
    const commands = agents.map(({ parameters: { file: _digest, ...parameters } }, seat) =>
      agentCommand(programs[seat].source, parameters),
    );
    return (episode) => {
      // Each time, since authors rebuild their bots while a run goes on.
      programs.forEach((program) => wordsOf(program, "agent"));
      commands.forEach(checkExists);
      return this.#play(commands, episode);
    };
  }

  async #play(commands: string[], episode: number): Promise<Outcome> {
    // It fits an int, and is never negative.
    const seed = Math.floor(quickStream(this.context.seed, episode, GAME_STREAM)() * 2 ** 31);
    const bySeat = Object.fromEntries(
      commands.map((command, seat) => [`agent${seat}`, filledIn(command, { seed, episode })]),
    );
    const words = wordsOf(this.referee, "game").map((word) =>
      filledIn(word, { ...bySeat, seed, episode }),
    );
    const { status, timedOut, how, stdout, stderr } = await runToEnd(words, {
      seconds: watcher.timeout,
    });
    let result: Result;
    try {
      if (status !== 0 || timedOut) throw new Fault(how);
      result = readResult(stdout, commands.length);
    } catch (thrown) {
      const text = `the referee, episode ${episode}, seed ${seed}, with ${commands.join(" and ")}`;
      throw faultAt({ text }, withStderr(describeThrown(thrown), stderr));
    }
    const usedChance = mayDiffer(JSON.stringify(commands), result);
    return {
      scores: pointsOf(result),
      length: 0,
      isCutOff: false,
      usedChance,
      rulesUsedChance: usedChance,
      fingerprint: () => "",
      measures: (seat) => ({
        ...(commands.length > 1 && { refereeScore: result.scores?.[seat] ?? null }),
        errors: result.errors?.[seat] ?? null,
      }),
      record: () => ({ choices: [], words, output: stdout.trim().slice(-KEPT_CHARACTERS) }),
    };
  }

  explaining<Done>(work: () => Promise<Done>): Promise<Done> {
    return work();
  }
}

import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Answer, sharedEngine } from "../kernel/engine.js";
import { InputError, within } from "../../../core/errors.js";
import { check } from "../../../core/settings.js";
import { seedSchema } from "../../../experiment/setup.js";
import { timeJobs } from "../../../agents/stopwatch.js";
import { spyglass as spyglassSchema } from "../agents/built-in.js";
import { type Input, parseInput } from "../formats/input.js";
import { formatOutput, OUTPUTS } from "../formats/output.js";
import { formatCell, formatMap, type PirateMap } from "../rules/map.js";
import { solutionOf } from "../rules/solution.js";
import { describeLoss, drawText, formatMilliseconds, legend } from "../view/text.js";
import { searchJob } from "../agents/timing.js";
import { plural } from "../../../stats/format.js";
import { readStandardInput, readText } from "../../../node/files.js";
import { note, print, printJson } from "../../../node/output.js";
import { checkOwn, writeOwn } from "../../../node/own-files.js";

interface Flags {
  map?: string;
  random?: boolean;
  seed?: string;
  spyglass?: string;
  emoji?: boolean;
  out?: string;
  json?: boolean;
}

const DEFAULT_FILE = "input.txt";

/** Asks at the terminal until each answer is valid. */
async function ask(needsSpyglass: boolean): Promise<Input> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const lines = terminal[Symbol.asyncIterator]();
  async function until<Answered>(
    question: string,
    read: (line: string) => Answered,
  ): Promise<Answered> {
    for (;;) {
      terminal.setPrompt(question);
      terminal.prompt();
      const { done, value } = await lines.next();
      if (done) throw new InputError("no map was given");
      try {
        return read(value);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        note(`Try again: ${error.message}`);
      }
    }
  }
  try {
    note(
      "Type Jack, Davy Jones, Kraken, Rock, Chest and Tortuga, as in [0,0] [4,7] [3,2] [6,4] [8,7] [0,6]",
    );
    const input = await until("Map: ", parseInput);
    if (input.spyglass || !needsSpyglass) return input;
    const spyglass = await until("Spyglass (1 or 2): ", (line) =>
      check("it", spyglassSchema, line),
    );
    return { ...input, spyglass };
  } finally {
    terminal.close();
  }
}

async function readInput(named: string | undefined, flags: Flags): Promise<Input> {
  const random = flags.random || flags.seed !== undefined;
  if ([named !== undefined, flags.map !== undefined, random].filter(Boolean).length > 1) {
    throw new InputError("give only one of a file, --map and --random");
  }
  if (random) {
    const seed = check("seed", seedSchema, flags.seed ?? randomInt(1e9));
    return { map: sharedEngine().generate(seed, 0, false) };
  }
  const file = named ?? (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : "-");
  const atTerminal = process.stdin.isTTY && process.stderr.isTTY;
  if (flags.map === undefined && file === "-" && atTerminal) return ask(!flags.spyglass);
  const text = flags.map ?? (file === "-" ? await readStandardInput(1) : readText(file, 1));
  if (!named && !flags.map && text.trim() === "") {
    throw new InputError(`no map was given: write ${DEFAULT_FILE}, or use --map or --random`);
  }
  try {
    const source = flags.map ? "--map" : file === "-" ? "standard input" : file;
    return within(source, () => parseInput(text));
  } catch (error) {
    if (!atTerminal || !(error instanceof InputError)) throw error;
    note(`error: ${error.message}`);
    return ask(!flags.spyglass);
  }
}

function describe(map: PirateMap, answer: Answer, nanoseconds: number, emoji?: boolean): string {
  const { path, expanded, seen } = answer;
  const work = `${plural(expanded, "expansion")}, ${plural(seen, "cell")} seen`;
  if (path.length === 0) return `Lose: ${describeLoss(map)} (${work})`;
  const result = `Win in ${plural(path.length - 1, "move")} (${work}, ${formatMilliseconds(nanoseconds)})`;
  return [result, path.map(formatCell).join(" "), drawText(map, path, emoji)].join("\n");
}

export async function solve(file: string | undefined, flags: Flags): Promise<void> {
  const chosen = flags.spyglass && check("the spyglass", spyglassSchema, flags.spyglass);
  const paths = OUTPUTS.map(({ file: name }) => join(flags.out ?? "", name));
  checkOwn(paths);
  const { map, spyglass: written = 1 } = await readInput(file, flags);
  const spyglass = chosen || written;
  const searches = OUTPUTS.map(({ search }) => ({ ...search, spyglass }));
  const answers = searches.map((search) => sharedEngine().load(map).solve(search));
  const times = await timeJobs(searches.map(searchJob));
  paths.forEach((path, i) => writeOwn(path, formatOutput(answers[i].path, times[i])));

  if (flags.json) {
    const [astar, backtracking] = answers.map((answer, i) => ({
      ...solutionOf(map, answer),
      nanoseconds: times[i],
    }));
    return printJson({ map: formatMap(map), spyglass, astar, backtracking });
  }
  const { emoji = false } = flags;
  const parts = [
    `Map ${formatMap(map)}, spyglass ${spyglass}\n${drawText(map, [], emoji)}\n${legend(emoji)}`,
    ...OUTPUTS.map(({ title }, i) => `${title}: ${describe(map, answers[i], times[i], emoji)}`),
  ];
  print(parts.join("\n\n"));
  note(`\nWrote ${paths.join(" and ")}`);
}

#!/usr/bin/env node
// The command line.

import { Command, CommanderError } from "commander";
import { InputError, printable } from "../core/errors.js";
import { FILE_FORMATS } from "../registry/files.js";
import { GAME_NAMES } from "../registry/games.js";
import { collect, lazily } from "./define.js";
import { GAME_COMMANDS } from "../registry/commands.js";

/** A mistyped flag or argument is quoted in its error, and may be a URL with a password. */
const errorLine = (text: string): string =>
  printable(text)
    .trim()
    .replace(/\s*\n\s*/g, " ")
    .replace(/(?<=:\/\/)\S*(?=@|\.\.\.)/g, "***");

const ENDINGS = FILE_FORMATS.map(({ ending }) => ` or ${ending}`).join("");
const MAX_MOVES = "a game this long is a draw (default: 10000, with several seats)";
const TIMEOUT = "how long one call into your own code may take (default: 10)";

const program = new Command("playout")
  .description("Plays games by the million to tell which agent is better, and by how much.")
  .version(PLAYOUT_VERSION)
  .configureOutput({ outputError: (text, write) => write(`${errorLine(text)}\n`) })
  .exitOverride();

const GAME = `a game (${GAME_NAMES.join(", ")}), the path of your own, or exec:REFEREE`;
const AGENT =
  "name, name:key=value,..., a module's path or exec:COMMAND; a|b|c or from..to/step sweeps";

/** The flags of every command that plays an experiment. */
function playing(command: Command): Command {
  return command
    .option("--option <key=value>", "a setting of the game, such as rows=5", collect)
    .option("--seed <n>", "the same seed gives the same rows (default: 1)")
    .option(
      "--on-error <action>",
      "stop (the default), or lose the episode in which your agent fails",
    )
    .option("--openings <n>", "random moves that begin each episode of a game with rules")
    .option("--max-moves <n>", MAX_MOVES)
    .option(
      "--move-time <time>",
      "such as 50ms: agents are told it, and a late move loses the game",
    )
    .option("--workers <n>", "threads to play on (default: one for each core)")
    .option("--timeout <seconds>", TIMEOUT)
    .option("--queue <url>", "have `playout worker` processes play it, through this Redis")
    .option("--wait <seconds>", "how long a queue may be without Redis or a worker (default: 30)")
    .option("--out <folder>", "keep it here, or go on with the one that is here")
    .option("--json", "print the result as JSON");
}

/** The flags that say how long a comparison plays, and what it must show. */
function comparing(command: Command, each: string): Command {
  return command
    .option("--episodes <n>", `episodes for each ${each}; with --until, the most`)
    .option("--until <known>", "play until the result is known")
    .option("--min-episodes <n>", "with --until, the episodes before the first check")
    .option("--within <gap>", "a gap too small to matter, such as 25, 0.5% or 10elo")
    .option(
      "--require <claim>",
      "better or no-worse: exit with 3 unless the first agent is shown so",
    );
}

playing(
  comparing(
    program
      .command("run")
      .description("play an experiment and compare its agents")
      .argument("<experiment>", `${GAME}, a JSON${ENDINGS} file, or a run to resume`)
      .option("--agent <agent>", AGENT, collect)
      .option(
        "--opponent <agent>",
        "who takes the other seats (default: the agents meet each other)",
        collect,
      ),
    "agent",
  ),
).action(lazily(() => import("./commands/run.js"), "run"));

playing(
  program
    .command("tune")
    .description("find an agent's best parameters, and confirm the gain on fresh seeds")
    .argument("<game>", `${GAME}, or a tuning to resume`)
    .option("--agent <agent>", "where to start; the parameters that it sets stay fixed", collect)
    .option(
      "--parameter <name>",
      "tune only these; name=0..40, =1..6/1, =0.01..1/log or =a|b gives the values",
      collect,
    )
    .option(
      "--opponent <agent>",
      "who takes the other seats, in turn (default: the starting agent)",
      collect,
    )
    .option("--episodes <n>", "the whole budget, for the search and the confirmation"),
).action(lazily(() => import("./commands/tune.js"), "tune"));

playing(
  comparing(
    program
      .command("tournament")
      .description("play every pair of agents in a game with seats, and rate them")
      .argument(
        "<game>",
        "the path of your own game, a JSON file, or a tournament to resume or add to",
      )
      .option("--agent <agent>", AGENT, collect),
    "pair",
  ),
).action(lazily(() => import("./commands/tournament.js"), "tournament"));

program
  .command("check")
  .description("look for the usual mistakes in your own game")
  .argument("<game>", "the path of its module")
  .option("--agent <agent>", "check these agents, in place of the game's own", collect)
  .option("--option <key=value>", "a setting of the game", collect)
  .option("--seed <n>", "another seed meets other positions (default: 1)")
  .option("--max-moves <n>", MAX_MOVES)
  .option("--timeout <seconds>", TIMEOUT)
  .option("--out <file.wasm>", "write the compiled rules of a .as.ts file, if they conform")
  .action(lazily(() => import("./commands/check.js"), "check"));

program
  .command("play")
  .description("play your own game against an agent, here or in a page")
  .argument("<game>", "the path of its rules")
  .option("--agent <agent>", "who takes the other seats, in turn (default: mcts)", collect)
  .option("--seat <n>", "your seat, counted from 0 (default: 0)")
  .option("--option <key=value>", "a setting of the game", collect)
  .option("--seed <n>", "the same seed gives the same chances (default: a random one)")
  .option("--out <file>", "write the game as one HTML page that works offline")
  .option("--view <module>", "for the page: a module that exports render")
  .option("--timeout <seconds>", TIMEOUT)
  .action(lazily(() => import("./commands/play.js"), "play"));

program
  .command("compare")
  .description("compare agents by results that were made elsewhere")
  .argument("<file>", "a CSV file of results or of games, or hyperfine's JSON; - is standard input")
  .option("--measure <column>", "the column that decides (default: score, or the only one)")
  .option("--lower-is-better", "the lowest value wins (the default for a time, cost or rank)")
  .option("--higher-is-better", "the highest value wins (the default for a score or reward)")
  .option("--time", "the values are times, to be compared by ratios")
  .option("--agent <agent>", "compare only these", collect)
  .option("--agent-column <column>", "the column that names the agents")
  .option(
    "--pair-by <column>",
    "a column that identifies a sample (default: seed, episode)",
    collect,
  )
  .option("--unpaired", "the agents did not meet the same episodes")
  .option("--fair-sides", "moving first, or any other seat, gives no advantage")
  .option("--missing <lost|skip>", "whether empty cells and missing rows are lost episodes")
  .option("--decimal <point|comma>", "the decimal mark, where the file leaves it in doubt")
  .option("--out <file>", "also write an HTML report")
  .option("--json", "print the result as JSON")
  .action(lazily(() => import("./commands/compare.js"), "compare"));

program
  .command("report")
  .description("write one self-contained HTML report")
  .argument("<folder...>", "one or more runs")
  .option("--agent <agent>", "report only these of the run's agents", collect)
  .option("--out <file>", "where to write it (default: report.html in the first folder)")
  .action(lazily(() => import("./commands/report.js"), "report"));

program
  .command("export")
  .description("print a run's rows as CSV")
  .argument("<folder>", "a run")
  .action(lazily(() => import("./commands/export.js"), "exportRows"));

program
  .command("replay")
  .description("play one episode of a run again, step by step")
  .argument("<folder>", "a run")
  .option("--agent <agent>", "one of the run's agents, if it has several")
  .option("--opponent <agent>", "where the agents met each other, its rival (default: the first)")
  .requiredOption("--episode <n>", "counted from 0, or best or worst")
  .option("--review <agent>", "have this agent value each move, and mark those that lost the most")
  .option("--timeout <seconds>", TIMEOUT)
  .option("--json", "print the episode as JSON")
  .action(lazily(() => import("./commands/replay.js"), "replay"));

program
  .command("worker")
  .description("play the shards of runs that use a queue, until stopped")
  .requiredOption("--queue <url>", "a Redis server, as redis://host:6379")
  .option("--workers <n>", "threads to play on (default: one for each core)")
  .option(
    "--allow-modules",
    "run users' modules and games: whoever can reach Redis can run code here",
  )
  .option("--allow-programs", "run users' programs: whoever can reach Redis can run commands here")
  .action(lazily(() => import("./commands/worker.js"), "worker"));

program
  .command("serve")
  .description("serve the playground to this machine, and print its address")
  .option("--port <n>", "0 takes any free one (default: 2048, if it is free)")
  .action(lazily(() => import("./commands/serve.js"), "serve"));

program
  .command("schema")
  .description("print the JSON Schema of experiment files, for editors")
  .action(lazily(() => import("./commands/schema.js"), "schema"));

for (const define of GAME_COMMANDS) define(program);

// A reader such as `head` may leave early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`error: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});
// Nor is it a reason to stop, if it only read the progress.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(
      process.env.PLAYOUT_DEBUG ? error : `error: ${errorLine((error as Error).message)}`,
    );
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}

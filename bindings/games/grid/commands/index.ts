import type { Command } from "commander";
import { lazily } from "../../../cli/define.js";

export function define(program: Command): void {
  const grid = program.command("grid").description("shortest paths on any grid");
  const ALGORITHM = [
    "--algorithm <name>",
    "jps (default), astar, dijkstra or backtracking",
  ] as const;
  const BUDGET = [
    "--budget <n>",
    "the most expansions (backtracking's default: 10000000)",
  ] as const;

  grid
    .command("path")
    .description("print a shortest path")
    .argument("<map>", "a Moving AI map, or rows of . and #; - is standard input")
    .requiredOption("--from <x,y>", "the start; 0,0 is the top left")
    .requiredOption("--to <x,y>", "the goal")
    .option(...ALGORITHM)
    .option("--neighbours <n>", "4 or 8 (default: 8)")
    .option("--corners <rule>", "avoid (default), cut, or squeeze between two walls")
    .option("--nearest", "if the goal is out of reach, go to the nearest cell that is not")
    .option("--turns", "print only the ends and the turning points")
    .option(...BUDGET)
    .option("--svg <file>", "draw the map and the path")
    .option("--json", "print the path as JSON, or null")
    .action(lazily(() => import("./path.js"), "path"));

  grid
    .command("scen")
    .description("answer a scenario's queries, and hold each to its stated length")
    .argument("<file...>", "Moving AI scenarios, or folders of them")
    .option("--map <file>", "the map to use (default: the one named, beside the scenario)")
    .option(...ALGORITHM)
    .option(...BUDGET)
    .option("--json", "print the counts and the time as JSON")
    .action(lazily(() => import("./scen.js"), "scen"));
}

import type { Command } from "commander";
import { lazily } from "../../../cli/define.js";

export function define(program: Command): void {
  const grid = program.command("grid").description("shortest paths on any grid");
  const ALGORITHM = [
    "--algorithm <name>",
    "jps (default), astar, dijkstra or backtracking",
  ] as const;
  const PREPARE = ["--prepare", "prepare the map first, and say what that took"] as const;
  const BUDGET = [
    "--budget <n>",
    "the most expansions (backtracking's default: 10000000)",
  ] as const;

  grid
    .command("path")
    .description("print a shortest path")
    .argument(
      "<map>",
      "a Moving AI map, a Tiled .tmx or .tmj, or rows of . and #; - is standard input",
    )
    .requiredOption("--from <x,y>", "the start; 0,0 is the top left")
    .requiredOption("--to <x,y>", "the goal")
    .option(...ALGORITHM)
    .option("--neighbours <n>", "4 or 8 (default: 8)")
    .option("--corners <rule>", "avoid (default), cut, or squeeze between two walls")
    .option("--nearest", "if the goal is out of reach, go to the nearest cell that is not")
    .option("--turns", "print only the ends and the turning points")
    .option("--straight", "print the ends of straight legs at any angle")
    .option("--size <n>", "the side of the unit, in cells (default: 1)")
    .option("--layer <name>", "Tiled: the layer whose tiles or objects are walls; a|b for several")
    .option(
      "--property <name>",
      "Tiled: the property that marks walls, or name=value (default: collides)",
    )
    .option("--costs <name>", "Tiled: the property that holds a tile's cost")
    .option("--project <file>", "Tiled: the project that defines classes (default: the nearest)")
    .option("--no-classes", "Tiled: take it that classes set no properties")
    .option(...PREPARE)
    .option(...BUDGET)
    .option("--svg <file>", "draw the map and the path")
    .option("--json", "print the path as JSON, or null")
    .action(lazily(() => import("./path.js"), "path"));

  grid
    .command("scen")
    .description("answer a scenario's queries, and hold each to its stated length")
    .argument("<file...>", "Moving AI scenarios, or folders of them")
    .option(
      "--map <file>",
      "the map, or a folder of maps (default: beside the scenario, or in ../maps)",
    )
    .option(...PREPARE)
    .option(...ALGORITHM)
    .option(...BUDGET)
    .option("--json", "print the counts and the time as JSON")
    .action(lazily(() => import("./scen.js"), "scen"));
}

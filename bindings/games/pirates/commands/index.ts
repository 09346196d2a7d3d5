import type { Command } from "commander";
import { lazily } from "../../../cli/define.js";

const MAPS = "how many maps (default: 48)";
const SEED = "the same seed gives the same maps (default: 1)";

export function define(program: Command): void {
  const pirates = program.command("pirates").description("the pirate game");

  pirates
    .command("solve")
    .description("solve one map with A* and backtracking, and write the assignment's two files")
    .argument("[file]", "the map and the spyglass; - is standard input (default: input.txt)")
    .option("--map <map>", 'six cells, such as "[0,0] [4,7] [3,2] [6,4] [8,7] [0,6]"')
    .option("--random", "solve a random map")
    .option("--seed <n>", "the same seed gives the same random map (default: a new one)")
    .option("--spyglass <n>", "1 or 2 (default: the input's, or 1)")
    .option("--emoji", "draw in emoji")
    .option("--out <folder>", "where to write the two files (default: here)")
    .option("--json", "print the solutions as JSON")
    .action(lazily(() => import("./solve.js"), "solve"));

  pirates
    .command("grade")
    .description("run students' solvers on the same maps and mark them; they are not sandboxed")
    .argument("<folder...>", "one for each submission")
    .requiredOption("--command <command>", 'starts a solver in its folder, as "python3 main.py"')
    .option("--build <command>", 'runs once in each folder first, as "javac Main.java"')
    .option("--maps <n>", MAPS)
    .option("--seed <n>", SEED)
    .option("--timeout <seconds>", "how long a solver may take on one map (default: 10)")
    .option("--workers <n>", "solvers to run at once (default: one for each core)")
    .option("--out <folder>", "where to write the CSV and the report (default: pirates-grades)")
    .option("--json", "print the grades as JSON")
    .action(lazily(() => import("./grade.js"), "grade"));

  pirates
    .command("answers")
    .description("write the inputs that grade uses, with their right answers")
    .option("--maps <n>", MAPS)
    .option("--seed <n>", SEED)
    .option("--out <folder>", "a new or empty folder (default: pirates-answers)")
    .action(lazily(() => import("./answers.js"), "answers"));

  pirates
    .command("census")
    .description("solve every valid map, and count the answers")
    .option("--workers <n>", "threads to work on (default: one for each core)")
    .option("--json", "print the counts as JSON")
    .action(lazily(() => import("./census.js"), "census"));
}

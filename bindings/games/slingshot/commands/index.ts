import type { Command } from "commander";
import { lazily } from "../../../cli/define.js";

export function define(program: Command): void {
  const slingshot = program.command("slingshot").description("the slingshot game");
  const LEVELS = "files, folders, or bundled levels by number (default: all 21 bundled)";
  const SIZES = [
    "--sizes <sizes>",
    "classic (the default), or research for Phy-Q's levels",
  ] as const;
  const WORKERS = ["--workers <n>", "threads to work on (default: one for each core)"] as const;
  const KNOWLEDGE = ["--knowledge <file>", "what has been learned", "knowledge.json"] as const;

  slingshot
    .command("check")
    .description("tell whether levels stand, and whether they can be won")
    .argument("[level...]", LEVELS)
    .option("--solve", "look for a win, and rank the levels by difficulty")
    .option("--shots <n>", "the most shots to try on a level (default: 2000)")
    .option("--sample <n>", "also play this many episodes of random shots, and give the share won")
    .option("--csv <file>", "write a row for each file")
    .option("--out <file>", "write an HTML page with each level's picture and winning shots")
    .option("--distance <units>", "how far an object may move (default: 0.25)")
    .option("--degrees <n>", "how far an object may turn (default: 10)")
    .option(...SIZES)
    .option(...WORKERS)
    .option("--json", "print a list with an entry for each file")
    .action(lazily(() => import("./check.js"), "check"));

  slingshot
    .command("learn")
    .description("learn the best shots for levels; it can be stopped and resumed")
    .argument("[level...]", LEVELS)
    .option(...KNOWLEDGE)
    .option("--agent <name>", "learner (the default) or planner")
    .option("--shots <n>", "the most shots to try on a level (default: 2000)")
    .option("--seed <n>", "seeds the search on new levels (default: 1)")
    .option(...SIZES)
    .option(...WORKERS)
    .option("--json", "print a list with an entry for each level")
    .action(lazily(() => import("./learn.js"), "learn"));

  slingshot
    .command("play")
    .description("play what was learned for a level, with no search")
    .argument("<level>", "a file, or a bundled level by number")
    .option(...KNOWLEDGE)
    .option("--agent <name>", "learner or planner (default: whichever did better)")
    .option(...SIZES)
    .option("--out <file>", "write the play as an HTML animation")
    .option("--json", "print the play as JSON")
    .action(lazily(() => import("./play.js"), "play"));

  slingshot
    .command("generate")
    .description("write levels that stand, as Science Birds files")
    .option("--count <n>", "how many (default: 10)")
    .option(
      "--difficulty <name>",
      "easy, medium (the default), hard, or varied for more kinds of structure",
    )
    .option("--seed <n>", "the same seed gives the same levels (default: 1)")
    .option("--out <folder>", "where to write them", "generated")
    .option(...WORKERS)
    .option("--json", "print a list with an entry for each file")
    .action(lazily(() => import("./generate.js"), "generate"));

  slingshot
    .command("train")
    .description("train an agent on generated levels; the defaults give its shipped model")
    .option("--agent <name>", "qlearner (the default) or predictor")
    .option("--levels <n>", "how many to learn from (default: 3000, or 2000 for the predictor)")
    .option("--seed <n>", "the same seed gives the same model (default: 1)")
    .option("--out <file>", "where to write the model (default: model.json)")
    .option(...WORKERS)
    .option("--json", "print the learning curve as JSON")
    .action(lazily(() => import("./train.js"), "train"));
}

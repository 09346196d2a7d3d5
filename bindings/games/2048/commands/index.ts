import type { Command } from "commander";
import { collect, lazily } from "../../../cli/define.js";

export function define(program: Command): void {
  const game2048 = program.command("2048").description("the game 2048");

  game2048
    .command("play")
    .description("play with the arrow keys")
    .option("--option <key=value>", "rows or columns, such as rows=5,columns=5", collect)
    .option("--board <board>", 'start from a board, such as "2 4 0 0/0 0 0 0/0 0 0 0/0 0 0 2"')
    .option("--seed <n>", "the same seed gives the same tiles (default: a new one)")
    .action(lazily(() => import("./play.js"), "play"));

  game2048
    .command("hint")
    .description("tell the best move on a board, and the value of each")
    .argument(
      "<board...>",
      'such as "2 4 0 0/0 0 0 0/0 0 0 0/0 0 0 2", or a file of boards; - is standard input',
    )
    .option("--agent <agent>", "who is asked", "expectimax")
    .option("--timeout <seconds>", "the most that one call into your agent may take (default: 10)")
    .option("--json", "print the move and the values as JSON; for several boards, a list")
    .action(lazily(() => import("./hint.js"), "hint"));

  game2048
    .command("train")
    .description("learn an n-tuple network; stop it at any time, and it goes on from there")
    .option("--out <file>", "the weights", "2048.weights")
    .option("--games <n>", "training games in all", "100000")
    .option("--network <size>", "large, four 6-tuples (the default), or small, five 4-tuples")
    .option("--coherence", "let each weight find its own rate: stronger, but slower")
    .option("--optimism <score>", "a board's value before training (default: 0)")
    .option("--rate <n>", "the learning rate (default: 0.1, or 1 with --coherence)")
    .option("--seed <n>", "the same seed gives the same weights (default: 1)")
    .option("--workers <n>", "threads that share the weights; only one is repeatable", "1")
    .option("--curve <file>", "write the learning curve as an HTML page")
    .option("--json", "print the learning curve as JSON")
    .action(lazily(() => import("./train.js"), "train"));
}

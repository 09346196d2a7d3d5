// `playout play`: a person against agents, in the terminal or in a page.

import { InputError } from "../../core/errors.js";
import type { LabelledAgent } from "../../core/game.js";
import { check, wholeNumber } from "../../core/settings.js";
import { parseOptions } from "../../core/values.js";
import { isGameModule } from "../../experiment/setup.js";
import { refuseToReplace, writeWhole } from "../../node/files.js";
import { readInput } from "../../node/inputs.js";
import { GAME_NAMES } from "../../registry/games.js";
import { HINTS } from "../../rules/display/wording.js";
import { checkTimeout, poolFor } from "../../runner/executor.js";
import { loadSetup, loadUserGame } from "../../runner/prepare.js";
import { rulesIn, type ViewingThread } from "../../runner/viewing.js";
import { gamePage } from "../play/page.js";
import { playInTerminal } from "../play/terminal.js";
import { print } from "../../node/output.js";

interface Flags {
  agent?: string[];
  seat?: string;
  option?: string[];
  seed?: string;
  view?: string;
  timeout?: string;
  out?: string;
}

export async function play(path: string, flags: Flags): Promise<void> {
  if (!isGameModule(path)) {
    const isBuiltIn = (GAME_NAMES as readonly string[]).includes(path);
    const advice = isBuiltIn ? `; ${path} can be played in the playground: playout serve` : "";
    throw new InputError(`play takes the path of a game's rules, such as ./game.ts${advice}`);
  }
  if (flags.out !== undefined) refuseToReplace("--out", flags.out, "html");
  else if (flags.view)
    throw new InputError("--view draws the game in a page, so it goes with --out");

  const seed = flags.seed ?? Math.floor(Math.random() * 1e9);
  const experiment = { game: path, options: parseOptions(flags.option), seed };
  const { agents: offered } = await loadUserGame(path, readInput);
  const rules =
    "random" in offered &&
    rulesIn(await loadSetup({ ...experiment, agents: ["random"] }, readInput, flags));
  if (!rules) throw new InputError(`${path} is a simulator, which has no moves to play`);
  const specs = flags.agent ?? [
    rules.canSearch ? "mcts" : (Object.keys(rules.agents)[0] ?? "random"),
  ];
  const hasHints = rules.canSearch && !("mcts" in rules.agents);
  const setup = await loadSetup(
    { ...experiment, agents: [...specs, ...(hasHints ? [HINTS] : [])] },
    readInput,
    flags,
  );
  const agents = setup.agents.slice(0, hasHints ? -1 : undefined);
  if (agents.length > Math.max(1, rules.seats - 1)) {
    throw new InputError(
      `${agents.length} agents are named, and the game has seats for ${rules.seats - 1}`,
    );
  }
  const seat = check("--seat", wholeNumber(0, rules.seats - 1), flags.seat ?? 0);
  const others = Array.from({ length: rules.seats - 1 }, (_, i) => agents[i % agents.length]);
  const players = (others as (LabelledAgent | undefined)[]).toSpliced(seat, 0, undefined);

  if (flags.out !== undefined) {
    writeWhole(flags.out, await gamePage(setup, players, flags));
    return print(flags.out);
  }
  // With one seat, the agent that was named gives the hints.
  const adviser =
    rules.seats === 1 && flags.agent ? agents[0] : hasHints ? setup.agents.at(-1) : undefined;
  const thread = await poolFor(setup.game, 1, checkTimeout(flags.timeout));
  try {
    await playInTerminal({ setup, players, adviser, thread: thread as ViewingThread });
  } finally {
    await thread.close();
  }
}

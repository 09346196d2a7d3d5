// A recorded game as the steps of a replay. It asks no agent.

import { asJson } from "../core/data.js";
import { quote } from "../core/errors.js";
import type { Step } from "../core/game.js";
import { sceneText } from "../rules/display/scene-text.js";
import { rendered } from "../rules/display/viewer.js";
import { finalScores, type Playthrough } from "../rules/playthrough.js";
import type { Definition } from "../rules/script.js";
import type { RecordedGame } from "./rows.js";

const asData = (value: unknown): unknown => JSON.parse(asJson(value));

/** The text of `show`, or else the game's picture if text can draw all of it, or else the state. */
function positionText(definition: Definition, { rules, state }: Playthrough, seat = 0): string {
  const shown = rules.show(state);
  if (shown !== undefined || !definition.render) return shown ?? asJson(state);
  const scene = rendered(definition, rules.view(state, seat), { seat, legal: [], state });
  const hasShapes = scene.parts.some(({ kind }) => kind === "shapes");
  return (!hasShapes && sceneText(scene, [])) || asJson(state);
}

/** `game` is at its start. `number` is its place among the episode's `count` games. */
export function stepsOf(
  definition: Definition,
  game: Playthrough,
  { seat: own, names, choices, opening = 0, forfeit }: RecordedGame,
  number: number,
  count: number,
): Step[] {
  const { rules } = game;
  const steps: Step[] = [];
  function add(title: string, seat: unknown = null, move: unknown = null): void {
    const { state } = game;
    steps.push({
      text: `${title}\n${positionText(definition, game, own)}`,
      data: { game: number, seat, move: asData(move), state: asData(state) },
    });
  }
  const nameOf = (seat: number): string =>
    seat === own ? `the agent (seat ${seat})` : `seat ${seat}`;

  add(
    rules.seats > 1 && own !== undefined
      ? `Game ${number + 1} of ${count}, with the agent in seat ${own}${names ? `: ${names.join(", ")}` : ""}`
      : "Start",
  );
  let made: { seat: number; move: unknown }[] = [];
  for (const index of choices) {
    const { seat, legal, length, together } = game;
    made.push({ seat, move: legal[index] });
    game.choose(index);
    if (game.length === length) continue;
    const plays = made.map((each) =>
      rules.seats > 1 ? `${nameOf(each.seat)} plays ${quote(each.move)}` : quote(each.move),
    );
    const title = `Move ${game.length}${length < opening ? ", at random" : ""}: ${plays.join(", ")}`;
    if (!together) add(title, seat, legal[index]);
    else {
      const bySeat = Array.from(
        { length: rules.seats },
        (_, i) => made.find((m) => m.seat === i)?.move,
      );
      add(
        title,
        made.map((each) => each.seat),
        bySeat,
      );
    }
    made = [];
  }

  const last = steps.at(-1)!;
  if (forfeit) {
    last.text += `\nForfeit by ${nameOf(forfeit.seat)}: it ${forfeit.reason}`;
    last.data = { ...last.data, forfeit };
    return steps;
  }
  game.maxLength = game.length;
  if (game.isCutOff) last.text += `\nCut off after ${game.length} moves`;
  const scores = Array.from(finalScores(game));
  last.text += `\n${rules.seats > 1 ? "Scores" : "Score"}: ${scores.join(", ")}`;
  last.data = { ...last.data, scores };
  return steps;
}

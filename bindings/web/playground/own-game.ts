// The tab for a game of one's own: the example that it opens with, and its replays.

import { css, html, nothing } from "lit";
import type { Step } from "../../core/game.js";
import { formatPairs, type Settings } from "../../core/settings.js";
import { speedSlider } from "../base/controls.js";
import { attributes, define } from "../base/element.js";
import type { PlaygroundGame, Replay } from "../base/playground-game.js";
import { TimelineElement } from "../base/timeline.js";
import { FILES } from "./draft.js";

const RULES = `// Pig: roll a die as often as you dare. A 1 loses the
// turn's points, and holding banks them.
export default {
  name: "Pig",
  seats: 2,
  options: { goal: 50 },
  range: [0, 1],
  start: ({ options }) => ({
    goal: options.goal, seat: 0, bank: [0, 0], pot: 0,
  }),
  turn: (state) => state.seat,
  moves({ goal, bank, pot }) {
    if (Math.max(...bank) >= goal) return [];
    return pot > 0 ? ["roll", "hold"] : ["roll"];
  },
  play(state, move, random) {
    const { seat, bank, pot } = state;
    const next = { ...state, seat: 1 - seat, pot: 0 };
    if (move === "hold") {
      const sum = bank[seat] + pot;
      return { ...next, bank: bank.with(seat, sum) };
    }
    const die = 1 + Math.floor(6 * random());
    return die === 1 ? next : { ...state, pot: pot + die };
  },
  scores: ({ goal, bank }) =>
    bank.map((sum) => (sum >= goal ? 1 : 0)),
  show: ({ bank, pot }) =>
    \`banked \${bank.join(" to ")}, at stake \${pot}\`,
};
`;

const AGENT = `// Tune looks for the best value
// between min and max.
export const parameters = {
  hold: {
    default: 6, min: 1, max: 50,
    integer: true,
  },
};

export function move(turn) {
  const { state, parameters } = turn;
  const { goal, seat, bank, pot } = state;
  const wins = bank[seat] + pot >= goal;
  const enough = pot >= parameters.hold;
  return wins || enough ? "hold" : "roll";
}
`;

const ANY_AGENT = `export function move({ state, legal, random }) {
  return legal[Math.floor(random() * legal.length)];
}
`;

const SPEEDS = [1, 2, 4, 8, 16, 60];

const rowText = (row: Replay["row"]): string =>
  `A simulator shows no steps. The episode's row:\n${formatPairs(row as Settings).replaceAll(",", ", ")}`;

/** An episode as the game's `show` has it, a move at a time. */
class StepReplay extends TimelineElement<object> {
  static override properties = attributes({ speed: 2, replay: undefined });
  static override styles = [
    TimelineElement.styles,
    css`
      pre {
        min-height: 4.5em;
        margin: 0;
        font:
          14px/1.5 ui-monospace,
          monospace;
        white-space: pre-wrap;
        overflow-wrap: anywhere;
      }
    `,
  ];

  declare replay: Replay;

  protected readonly label = "The episode, move by move";
  #steps: Step[] = [];

  protected setUp(): void {
    if (this.hasUpdated) return;
    this.attempt("input", async () => {
      const steps = await this.replay.steps();
      this.#steps = steps.length > 0 ? steps : [{ text: rowText(this.replay.row), data: {} }];
      this.restart();
    });
  }

  protected get loaded(): boolean {
    return this.#steps.length > 0;
  }

  protected get steps(): number {
    return Math.max(0, this.#steps.length - 1);
  }

  protected get stepsPerSecond(): number {
    return this.speed;
  }

  protected describe(): void {
    this.announce(this.#steps[this.shown].text);
  }

  protected content(): unknown {
    return html`<pre>${this.#steps[this.shown]?.text.trimEnd()}</pre>
      ${this.timeline()}
      <div class="bar">
        ${this.stepButtons()}
        <span class="note">Step ${this.shown} of ${this.steps}</span>
        ${speedSlider(SPEEDS, this.speed, (speed) => (this.speed = speed))}
      </div>`;
  }
}

define("playground-replay", StepReplay);

export const playground: PlaygroundGame = {
  sample: {
    game: FILES.rules,
    agents: [FILES.code, "mcts:iterations=20", "random"],
    episodes: 4000,
    until: "known",
  },
  wide: true,
  rules: {
    title: "The rules",
    advice: "JavaScript or TypeScript: export default { start, moves, play, scores }.",
    text: RULES,
  },
  code: {
    title: "Your agent",
    advice: "Export move(turn) or heuristic(state).",
    text: AGENT,
    forGame: { title: "Pig", otherwise: ANY_AGENT },
  },
  stage: (replay) =>
    replay ? html`<playground-replay .replay=${replay}></playground-replay>` : nothing,
};

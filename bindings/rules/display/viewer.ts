// Moves back and forth through a match, and says what a person sees at each point.

import { asJson, notPlain } from "../../core/data.js";
import { InputError, quote } from "../../core/errors.js";
import { describeThrown } from "../../core/thrown.js";
import { isRecord } from "../../core/values.js";
import { describeLegal, indexOfJsonMove } from "../answers.js";
import { Match, type MatchOptions } from "../match.js";
import { RuleFault } from "../rules.js";
import type { Definition } from "../script.js";
import type { RenderContext } from "./picture.js";
import { type Scene, sceneOf } from "./scene.js";

export interface Made {
  seat: number;
  move: unknown;
}

export interface Look {
  /** Whose view is shown. */
  seat: number;
  /** Also shows what is hidden. The end of a game always does. */
  reveals?: boolean;
  /** Prefers the text of `show` to the game's `render`, as for a terminal. */
  isPlain?: boolean;
}

/** One position, as one seat sees it. */
export interface Frame {
  seat: number;
  /** Undefined if it could not be sent from a thread. */
  view: unknown;
  /** That seat's, if it chooses next. */
  legal: unknown[];
  /** The seat that chooses next. Seats that move at once choose in their order. Null at the end. */
  turn: number | null;
  scores: number[] | null;
  /** The number of moves made. Those made at once count as one. */
  length: number;
  /** The latest move, or those that were made at once. A move that may be secret is left out. */
  last: Partial<Made>[];
  scene: Scene;
}

function asLines(data: unknown): string {
  if (!isRecord(data) || Symbol.iterator in data) return asJson(data);
  const lines = Object.entries(data).map(([name, value]) => `${name}: ${asJson(value)}`);
  return lines.join("\n");
}

export function rendered(
  definition: Definition,
  view: unknown,
  context: RenderContext<unknown, unknown>,
  render = definition.render!,
): Scene {
  try {
    return sceneOf(render.call(definition, view, context), context.legal);
  } catch (thrown) {
    const isOurs = thrown instanceof InputError;
    throw new RuleFault(isOurs ? thrown.message : `render ${describeThrown(thrown)}`);
  }
}

export class Viewer {
  match: Match;
  /** Each move so far as its index among the legal ones, and as itself. */
  choices: number[] = [];
  made: Made[] = [];
  #last: Made[] = [];
  #waiting: Made[] = [];

  constructor(
    private readonly definition: Definition,
    private readonly options: MatchOptions,
    private readonly render = definition.render,
  ) {
    this.match = new Match(definition, options);
  }

  get hidden(): boolean {
    return this.definition.view !== undefined;
  }

  get turn(): number | null {
    return [this.match.turn].flat()[0];
  }

  choose(index: number): void {
    const { match, turn } = this;
    const { length } = match;
    const made = { seat: turn!, move: match.legal()[index] };
    match.play(made.move, turn ?? 0);
    this.choices.push(index);
    this.made.push(made);
    this.#waiting.push(made);
    if (match.length > length) [this.#last, this.#waiting] = [this.#waiting, []];
  }

  /** Plays a move that may have been through JSON. */
  play(move: unknown): void {
    const legal = this.match.legal();
    const index = indexOfJsonMove(legal, move);
    if (index >= 0) return this.choose(index);
    const problem = legal.length > 0 ? `is not ${describeLegal(legal)}` : "comes after the end";
    throw new InputError(`move ${this.choices.length + 1}, ${quote(move)}, ${problem}`);
  }

  goTo(choices: readonly number[]): this {
    if (this.choices.some((choice, i) => choice !== choices[i])) {
      this.match = new Match(this.definition, this.options);
      [this.choices, this.made, this.#last, this.#waiting] = [[], [], [], []];
    }
    for (const choice of choices.slice(this.choices.length)) this.choose(choice);
    return this;
  }

  /** `show` takes the whole state, so it would give away what is hidden. */
  #plain(view: unknown, isOpen: boolean): Scene {
    const { match, definition } = this;
    if (isOpen || !definition.compiled) {
      const text = isOpen ? (match.show() ?? asLines(match.state)) : asLines(view);
      return { parts: [{ kind: "plain", text }], paths: [] };
    }
    // In compiled rules, a view is a whole state in which the hidden parts were drawn anew.
    const text = `${definition.show?.(view) ?? asLines(view)}\n\nWhat you cannot see is made up.`;
    return { parts: [{ kind: "plain", text }], paths: [] };
  }

  frame({ seat, reveals, isPlain }: Look): Frame {
    const { match, turn, hidden } = this;
    const isOpen = !hidden || reveals || match.over;
    const view = match.view(seat);
    const legal = seat === turn ? match.legal(seat) : [];
    const whole = (): object => (isOpen ? { state: match.state, text: match.show() } : {});
    const scene =
      this.render && !(isPlain && isOpen && this.definition.show)
        ? rendered(this.definition, view, { seat, legal, ...whole() }, this.render)
        : this.#plain(view, isOpen);
    const last = this.#last.map((made) =>
      isOpen || made.seat === seat ? made : { seat: made.seat },
    );
    const { scores, length } = match;
    return {
      seat,
      view: notPlain(view) ? undefined : view,
      legal,
      turn,
      scores,
      length,
      last,
      scene,
    };
  }
}

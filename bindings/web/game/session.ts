// The game that the element has open: its moves, who sits where, and the position on show.

import script from "#build/workers/elements/game";
import type { ReactiveControllerHost } from "lit";
import type { Choice } from "../../agents/agent.js";
import { InputError } from "../../core/errors.js";
import type { Frame, Made } from "../../rules/display/viewer.js";
import { Background } from "../base/background.js";
import { type About, type GameSetup, newTasks, type Tasks, type Thinker } from "./tasks.js";

/** The rules get this long to load or to make a move. An agent may think as long as it likes. */
const RULES_SECONDS = 10;

export const newBackground = (host: ReactiveControllerHost): Background<Tasks> =>
  new Background(host, newTasks(), script);

type Call<Name extends keyof Tasks> = Promise<Awaited<ReturnType<Tasks[Name]>>>;

function call<Name extends keyof Tasks>(
  background: Background<Tasks>,
  name: Name,
  input: Parameters<Tasks[Name]>[0],
): Call<Name> {
  const { rules } = input.game;
  // Functions cannot be sent to a worker.
  const result = background.run(name, input, { inline: "definition" in rules });
  if (name === "think") return result;
  const silent = new InputError(`${rules.name} gave no answer in ${RULES_SECONDS} seconds`);
  const timer = setTimeout(() => background.stop(silent), 1000 * RULES_SECONDS);
  return result.finally(() => clearTimeout(timer));
}

export class Session {
  /** For each seat an agent, or nothing for a person. */
  players: (string | undefined)[] = [];
  /** Each move, as its index among the legal ones. Those after `frame.made` are yet to be shown. */
  choices: number[];
  frame!: Frame & { made: Made[] };
  /** The frame before, if one move led from it to this. */
  before: Frame | undefined;

  private constructor(
    private readonly background: Background<Tasks>,
    private readonly game: GameSetup,
    readonly about: About,
  ) {
    this.choices = about.choices;
  }

  static async open(
    background: Background<Tasks>,
    game: GameSetup,
    moves: unknown[],
  ): Promise<Session> {
    return new Session(background, game, await call(background, "open", { game, moves }));
  }

  /** The number of choices that lead to the position on show. */
  get at(): number {
    return this.frame?.made.length ?? 0;
  }

  get people(): number[] {
    return this.players.flatMap((player, seat) => (player ? [] : seat));
  }

  get isPersonsTurn(): boolean {
    return this.people.includes(this.frame.turn!);
  }

  /** Where an undo leads, or −1. */
  get undoPoint(): number {
    return this.frame.made.findLastIndex(({ seat }) => !this.players[seat]);
  }

  /** A person who is to move sees their own view, and keeps it while agents move. */
  async show(choices: number[], at = choices.length): Promise<void> {
    const { people, game, about, frame: earlier } = this;
    const watcher = people.includes(earlier?.seat) ? earlier.seat : (people[0] ?? 0);
    const reveals = people.length === 0;
    const looks = [...this.players.keys(), watcher].map((turn) => ({
      seat: people.includes(turn) || (reveals && about.hidden) ? turn : watcher,
      reveals,
    }));
    const frame = await call(this.background, "frame", {
      game,
      choices: choices.slice(0, at),
      looks,
    });
    this.before = at === this.at + 1 ? earlier : at === this.at ? this.before : undefined;
    [this.choices, this.frame] = [choices, frame];
  }

  /** Makes a move in the position on show. Any moves that came after that are dropped. */
  choose(index: number): Promise<void> {
    return this.show([...this.choices.slice(0, this.at), index]);
  }

  think(thinker: Thinker): Promise<Choice<number>> {
    const choices = this.choices.slice(0, this.at);
    return call(this.background, "think", { game: this.game, choices, ...thinker });
  }
}

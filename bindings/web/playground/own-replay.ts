// An episode of the user's own game: a choice of its games, and the element that steps through one.

import { css, html, nothing } from "lit";
import type { Step } from "../../core/game.js";
import { shownColumns } from "../../core/sides.js";
import { formatPairs } from "../../core/values.js";
import { rulesIn } from "../../runner/viewing.js";
import { select } from "../base/controls.js";
import { attributes, define, PlayoutElement } from "../base/element.js";
import type { Replay } from "../base/playground-game.js";
import "../game/index.js";

interface Made {
  game: number;
  seat: number | number[] | null;
  move: unknown;
}

/** For each game, its moves. Those made at once are in the order of their seats. */
function movesIn(steps: Step[]): unknown[][] {
  const games: unknown[][] = [];
  for (const { game, seat, move } of steps.map(({ data }) => data as Made)) {
    const moves = Array.isArray(seat) ? seat.map((each) => (move as unknown[])[each]) : [move];
    (games[game] ??= []).push(...(seat === null ? [] : moves));
  }
  return games;
}

class OwnReplay extends PlayoutElement {
  static override properties = attributes({ replay: undefined });
  static override styles = [
    PlayoutElement.styles,
    css`
      .card {
        padding: 0;
        border: 0;
        background: none;
        overflow-wrap: anywhere;
      }
    `,
  ];

  declare replay: Replay;

  protected readonly label = "The episode, move by move";
  #games: unknown[][] | undefined;
  #shown = 0;

  override firstUpdated(): void {
    if (!rulesIn(this.replay.setup)) return;
    this.attempt("input", async () => {
      this.#games = movesIn(await this.replay.steps());
      this.requestUpdate();
    });
  }

  protected content(): unknown {
    const { setup, row } = this.replay;
    const { game, inputs, options, seed } = setup;
    if (!rulesIn(setup)) {
      const cells = formatPairs(shownColumns(row as never) as never).replaceAll(",", ", ");
      return html`<p>A simulator has no moves to show. The episode's row is ${cells}.</p>`;
    }
    const games = this.#games;
    if (!games) return html`<p class="note">Loading…</p>`;
    const { seatings } = this.replay;
    const choose = (index: string): void => ((this.#shown = +index), this.requestUpdate());
    const nameOf = (index: string): string => `Game ${+index + 1}: ${seatings[+index].join(", ")}`;
    const { source, files } = inputs[game.source!];
    return html`${games.length > 1 ? select("Game", Object.keys(games), `${this.#shown}`, choose, nameOf) : nothing}
      <playout-game
        readonly
        src=${source}
        .files=${{ [source]: new TextDecoder().decode(files[0].bytes) }}
        .options=${options}
        .replay=${games[this.#shown]}
        players=${seatings[this.#shown].map((name) => name.replaceAll(" ", "")).join(" ")}
        seed=${seed}
        episode=${row.episode}
      ></playout-game>`;
  }
}

define("playground-replay", OwnReplay);

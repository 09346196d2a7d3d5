// The script that lets a report's reader step through recorded games.

import { css, html, nothing } from "lit";
import type { Film } from "../../rules/display/film.js";
import { briefly } from "../../rules/display/wording.js";
import { button, select, timeline } from "../base/controls.js";
import { define, PlayoutElement } from "../base/element.js";
import { drawScene, seatColors } from "../game/draw.js";
import { gameStyle } from "../game/game-style.js";
import { sceneStyle } from "../game/scene-style.js";

class FilmsElement extends PlayoutElement {
  static override styles = [
    PlayoutElement.styles,
    sceneStyle,
    gameStyle,
    css`
      :host {
        margin: 16px auto;
      }
    `,
  ];

  protected readonly label = "Recorded games";
  #films: Film[] | undefined;
  #chosen = 0;
  /** A game opens at its end, which shows how it was lost. */
  #at = Infinity;

  #show(chosen: number, at: number): void {
    [this.#chosen, this.#at] = [chosen, at];
    this.requestUpdate();
  }

  protected content(): unknown {
    const films = (this.#films ??= JSON.parse(this.textContent!) as Film[]);
    const { names, scores, frames } = films[this.#chosen];
    const last = frames.length - 1;
    const at = (this.#at = Math.min(this.#at, last));
    const { move, caption, scene } = frames[at];
    const go = (to: number): void => this.#show(this.#chosen, to);
    const choose = (index: string): void => this.#show(+index, Infinity);
    const seat = (name: string, i: number): unknown =>
      html`<li .style=${`--piece:var(--seat-${i})`}>
        <i></i
        ><span>${name}</span>${scores && at === last ? html`<b>${briefly(scores[i])}</b>` : nothing}
      </li>`;
    return html`<div class="game" .style=${seatColors(scene)}>
      ${select("Game", Object.keys(films), `${this.#chosen}`, choose, (i) => films[+i].title!)}
      <ul class="seats">
        ${names.map(seat)}
      </ul>
      <div class="scene">${drawScene(scene, { names, before: frames[at - 1]?.scene })}</div>
      <p class="status" aria-live="polite">${caption}</p>
      <div class="bar transport">
        ${button("Previous move", () => go(at - 1), { icon: "back", brief: true, disabled: at === 0 })}
        ${button("Next move", () => go(at + 1), { icon: "step", brief: true, disabled: at === last })}
        ${timeline(at, last, go)}
        <span class="note">Move ${move}</span>
      </div>
    </div>`;
  }
}

define("playout-films", FilmsElement);

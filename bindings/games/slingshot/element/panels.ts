// The words and figures around the scene.

import { html, nothing, svg, type TemplateResult } from "lit";
import { isPig, pigsIn } from "../rules/catalogue.js";
import { starsOf } from "../rules/score.js";
import type { Analysis, Bird, Hit, Shot, State } from "../types.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { figure } from "../../../web/base/controls.js";
import type { Round } from "./round.js";
import { type Aiming, drawCurve } from "./scene.js";
import type { Study } from "./study.js";

const ABILITIES: Partial<Record<Bird, string>> = {
  BirdBlue: "split in three",
  BirdYellow: "dash",
  BirdBlack: "explode",
  BirdWhite: "drop an egg",
};
const STAR = "l3.4 7.4 8.1.9-6 5.5 1.6 8-7.1-4-7.1 4 1.6-8-6-5.5 8.1-.9z";

export function drawFigures(round?: Round, study?: Study): TemplateResult {
  if (study?.tried) {
    return html`<dl class="figures">
        ${figure("Best score", formatNumber(study.best?.score ?? 0))}
        ${figure("Tries", formatNumber(study.tried))}
      </dl>
      ${drawCurve(study)}`;
  }
  return html`<dl class="figures">
    ${figure("Score", formatNumber(round?.frame.score))}
    ${figure("Pigs", formatNumber(round && pigsIn(round.frame)))}
    ${figure("Birds", formatNumber(round && round.state.birds.length - Number(round.flying)))}
  </dl>`;
}

export function drawEnding(state: State, next: unknown): unknown {
  if (state.status === "playing") return nothing;
  const earned = starsOf(state);
  const star = (i: number): TemplateResult =>
    svg`<path class=${i < earned ? "earned" : ""} d="M${13 + 26 * i} 1${STAR}" />`;
  return html`<div class="ending">
    ${
      state.status === "won"
        ? html`<svg
            class="stars"
            viewBox="0 0 78 24"
            role="img"
            aria-label="Won with ${plural(earned, "star")}"
          >
            ${[0, 1, 2].map(star)}
          </svg>`
        : html`<b>Out of birds</b>`
    }
    ${next}
  </div>`;
}

function nameOf({ what, piece }: Hit): string {
  if (!piece) return what === "ground" ? "the ground" : "a platform";
  return isPig(piece) ? "a pig" : (piece.material ?? "TNT");
}

export function describeAim({ angle, pull }: Shot, { hit, bounce, tap }: Analysis): string {
  const aim = `${angle.toFixed(1)}° at ${Math.round(100 * pull)}%`;
  const first = hit ? `hits ${nameOf(hit)} after ${hit.seconds.toFixed(1)} s` : "hits nothing";
  const next = bounce?.hit ? `, then ${nameOf(bounce.hit)}` : "";
  return `${aim}: ${first}${next}.${tap === null ? "" : ` Tap at ${tap.toFixed(1)} s.`}`;
}

export function adviceFor(round: Round, aiming?: Aiming, study?: Study): string {
  if (aiming) return describeAim(aiming.shot, aiming.analysis);
  if (study?.best) {
    const { won, stars, shots } = study.best;
    const result = won
      ? `wins ${plural(stars, "star")} with ${plural(shots.length, "bird")}`
      : "does not win";
    return `Learning: the best play so far, in orange, ${result}. Pause keeps it.`;
  }
  if (study) return "Thinking…";
  const ability = ABILITIES[round.state.birds[0]];
  if (round.canTap) return `Tap or press Space to ${ability}.`;
  if (!round.ready) return "";
  return `Drag back anywhere, and let go.${ability ? ` Tap in flight to ${ability}.` : ""}`;
}

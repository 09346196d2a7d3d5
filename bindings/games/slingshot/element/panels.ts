// The words and figures around the scene.

import { html, nothing, svg, type TemplateResult } from "lit";
import { isPig, pigsIn } from "../rules/catalogue.js";
import { starsOf } from "../rules/score.js";
import type { Bird, Hit } from "../types.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { figure } from "../../../web/base/controls.js";
import type { LiveEpisode } from "./episode.js";
import { type Aiming, drawCurve } from "./scene.js";
import type { SearchProgress } from "./progress.js";

const ABILITIES: Partial<Record<Bird, string>> = {
  BirdBlue: "split in three",
  BirdYellow: "dash",
  BirdBlack: "explode",
  BirdWhite: "drop an egg",
};
const STAR = "l3.4 7.4 8.1.9-6 5.5 1.6 8-7.1-4-7.1 4 1.6-8-6-5.5 8.1-.9z";

export function drawFigures(live?: LiveEpisode, progress?: SearchProgress): TemplateResult {
  if (progress?.tried) {
    return html`<dl class="figures">
        ${figure("Best score", formatNumber(progress.best?.score ?? 0))}
        ${figure("Tries", formatNumber(progress.tried))}
      </dl>
      ${drawCurve(progress)}`;
  }
  return html`<dl class="figures">
    ${figure("Score", formatNumber(live?.frame.score))}
    ${figure("Pigs", formatNumber(live && pigsIn(live.frame)))}
    ${figure("Birds", formatNumber(live && live.state.birds.length - Number(live.flying)))}
  </dl>`;
}

export function drawEnding({ over, gaveUp, shots, state }: LiveEpisode, next: unknown): unknown {
  if (!over) return nothing;
  const loss = shots.length > 0 ? (gaveUp ? "Gave up" : "Out of birds") : "No shot was fired";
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
        : html`<b>${loss}</b>`
    }
    ${next}
  </div>`;
}

function nameOf({ what, piece }: Hit): string {
  if (!piece) return what === "ground" ? "the ground" : "a platform";
  return isPig(piece) ? "a pig" : (piece.material ?? "TNT");
}

export function describeAim({
  shot: { angle, pull },
  analysis: { hit, bounce, tap },
}: Aiming): string {
  const aim = `${angle.toFixed(1)}° at ${Math.round(100 * pull)}%`;
  const first = hit ? `hits ${nameOf(hit)} after ${hit.seconds.toFixed(1)} s` : "hits nothing";
  const next = bounce?.hit ? `, then ${nameOf(bounce.hit)}` : "";
  return `${aim}: ${first}${next}.${tap === null ? "" : ` Tap at ${tap.toFixed(1)} s.`}`;
}

export function adviceFor(
  live: LiveEpisode,
  aiming?: Aiming,
  progress?: SearchProgress,
  readonly = false,
): string {
  if (aiming) return describeAim(aiming);
  if (progress?.best) {
    const { won, stars, shots } = progress.best;
    const result = won
      ? `wins ${plural(stars, "star")} with ${plural(shots.length, "bird")}`
      : "does not win";
    return `Learning: the best play so far, in orange, ${result}.`;
  }
  if (progress) return "Thinking…";
  if (readonly) return "";
  const ability = ABILITIES[live.state.birds[0]];
  if (live.canTap) return `Tap or press Space to ${ability}.`;
  if (!live.ready) return "";
  return `Drag back anywhere, and let go.${ability ? ` Tap in flight to ${ability}.` : ""}`;
}

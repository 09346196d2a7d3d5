// The parts of the game's element that show its seats and its board.

import { html, nothing, type TemplateResult } from "lit";
import type { Choice } from "../../agents/agent.js";
import { briefly, nameOfMove, seatNames, valueText } from "../../rules/display/wording.js";
import { select } from "../base/controls.js";
import { drawScene, type Play } from "./draw.js";
import type { Picking } from "./picking.js";
import type { Session } from "./session.js";
import { PERSON } from "./sources.js";

interface Interaction {
  /** Undefined unless a person is to move. */
  picking?: Picking;
  hint?: Choice<number>;
  play(move: number): void;
  click(id: number): void;
}

export function seatsPanel(
  { players, frame, about }: Session,
  choose?: (seat: number, player: string) => void,
): TemplateResult {
  const names = seatNames(players);
  const choices = [
    ...new Set([PERSON, ...players.flatMap((player) => player ?? []), ...about.agents]),
  ];
  const chip = (player: string | undefined, seat: number): TemplateResult => {
    const nameOf = (choice: string): string =>
      choice !== PERSON ? choice : player ? "Person" : names[seat];
    const take = (choice: string): void => choose!(seat, choice);
    return html`<li
      class=${seat === frame.turn ? "turn" : ""}
      .style=${`--piece:var(--seat-${seat})`}
    >
      <i></i>
      ${choose ? select(`Player ${seat + 1}`, choices, player ?? PERSON, take, nameOf) : html`<span>${names[seat]}</span>`}
      ${frame.scores ? html`<b>${briefly(frame.scores[seat])}</b>` : nothing}
    </li>`;
  };
  return html`<ul class="seats" part="seats" aria-label="Players">
    ${players.map(chip)}
  </ul>`;
}

/** A move that several items play, such as a column, has its value on the first of them. */
function badgesOf(next: Map<number, number[]>, hint?: Choice<number>): Play["badges"] {
  const badges: Play["badges"] = new Map();
  const shown = new Set<number>();
  for (const [id, moves] of hint ? next : []) {
    if (moves.every((move) => shown.has(move))) continue;
    for (const move of moves) shown.add(move);
    const badge = badgeOf(moves, hint!);
    if (badge) badges.set(id, badge);
  }
  return badges;
}

function badgeOf(
  moves: number[],
  { move, values }: Choice<number>,
): { text: string; isBest: boolean } | undefined {
  const isBest = moves.includes(move);
  if (values.length === 0) return isBest ? { text: "best", isBest } : undefined;
  const value = isBest ? values[move].value : Math.max(...moves.map((each) => values[each].value));
  return { text: valueText(value), isBest };
}

/** The game's picture, and a button for each move that cannot be played on it. */
export function boardPanel(
  { frame, before, players }: Session,
  interaction?: Interaction,
): unknown {
  const { scene, legal } = frame;
  const { picking, hint } = interaction ?? {};
  const next = picking?.next ?? new Map<number, number[]>();
  const clickable = new Map(
    [...next].map(([id, moves]) => [id, moves.length === 1 ? nameOfMove(legal[moves[0]]) : ""]),
  );
  const play = interaction && {
    clickable,
    picked: picking?.picked ?? [],
    badges: badgesOf(next, hint),
    click: (id: number) => picking && interaction.click(id),
  };
  const onBoard = new Set(scene.paths.map(({ move }) => move));
  const offered = picking
    ? [...picking.completed, ...[...legal.keys()].filter((move) => !onBoard.has(move))]
    : [];
  const moveButton = (move: number): TemplateResult => {
    const badge = hint && badgeOf([move], hint);
    return html`<button type="button" @click=${() => interaction!.play(move)}>
      ${nameOfMove(legal[move])}
      ${badge ? html`<b class="badge ${badge.isBest ? "best" : ""}">${badge.text}</b>` : nothing}
    </button>`;
  };
  return html`<slot name="board"
      >${drawScene(scene, { names: seatNames(players), before: before?.scene, play })}</slot
    >
    <div
      class="moves ${interaction && !frame.scores ? "kept" : ""}"
      part="moves"
      role="group"
      aria-label="Moves"
    >
      ${offered.map(moveButton)}
    </div>`;
}

// Kuhn poker, a game of hidden information: three cards, one each, and one round of betting.
//   playout run ./kuhn-poker.ts --agent equilibrium --agent mcts --agent random --episodes 2000

import { defineGame } from "playout";

const [JACK, QUEEN, KING] = [0, 1, 2];

/** Either of the two cards that this is not. */
const otherCard = (card: number, random: () => number) => (card + 1 + Math.floor(2 * random())) % 3;

export default defineGame({
  name: "Kuhn poker",
  seats: 2,
  range: [-2, 2],
  start({ random }) {
    const first = Math.floor(3 * random());
    // "p" passes or folds, and "b" bets or calls.
    return { cards: [first, otherCard(first, random)], bets: "" };
  },
  turn: ({ bets }) => bets.length % 2,
  moves: ({ bets }) => (["", "p", "b", "pb"].includes(bets) ? ["p", "b"] : []),
  play: (state, move) => ({ ...state, bets: state.bets + move }),
  scores({ cards, bets }) {
    const showdown = (cards[0] > cards[1] ? 1 : -1) * (bets.endsWith("bb") ? 2 : 1);
    const gain = bets === "bp" ? 1 : bets === "pbp" ? -1 : showdown;
    return [gain, -gain];
  },
  view: ({ cards, bets }, seat) => ({ card: cards[seat], seat, bets }),
  sample({ card, seat, bets }, random) {
    const other = otherCard(card, random);
    return { cards: seat === 0 ? [card, other] : [other, card], bets };
  },
  show: ({ cards, bets }) => `${cards.map((card) => "JQK"[card]).join(" against ")}: ${bets}`,
  render({ card, seat, bets }, { state }) {
    const [pass, bet] = bets.endsWith("b") ? ["Fold", "Call"] : ["Check", "Bet"];
    const calls = [...bets].map((move, i) =>
      bets[i - 1] === "b" ? (move === "p" ? "fold" : "call") : move === "p" ? "check" : "bet",
    );
    return [
      { label: "Their card", cards: [state && "JQK"[state.cards[1 - seat]]] },
      { label: "Your card", cards: ["JQK"[card]] },
      calls.join(", "),
      {
        buttons: [
          { move: "p", text: pass },
          { move: "b", text: bet },
        ],
      },
    ];
  },
  agents: {
    // Kuhn's solution. The first seat may bluff at any rate up to a third.
    equilibrium: {
      parameters: { bluff: { default: 0.2, min: 0, max: 1 / 3 } },
      move({ state: { card, bets }, parameters: { bluff }, random }) {
        const chanceToBet: Record<string, Record<number, number>> = {
          "": { [JACK]: bluff, [QUEEN]: 0, [KING]: 3 * bluff },
          p: { [JACK]: 1 / 3, [QUEEN]: 0, [KING]: 1 },
          b: { [JACK]: 0, [QUEEN]: 1 / 3, [KING]: 1 },
          pb: { [JACK]: 0, [QUEEN]: bluff + 1 / 3, [KING]: 1 },
        };
        return random() < chanceToBet[bets][card] ? "b" : "p";
      },
    },
  },
});

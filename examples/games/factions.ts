// A card game that is not fair, for a study of balance. Each seat is dealt a faction and two cards
// from 1 to 6, and plays one: the highest card wins. A giant's card counts one more than it shows.
//   playout run ./factions.ts --agent highest --option players=2..5/1 --episodes 5000

import { defineGame } from "playout";

const FACTIONS = ["elves", "dwarves", "giants"];

export default defineGame({
  name: "Factions",
  options: { players: { default: 3, min: 2, max: 5, integer: true } },
  seats: ({ players }) => players,
  range: [0, 1],
  start({ options, random }) {
    const draw = (count: number) => Math.floor(count * random());
    const hands = Array.from({ length: options.players }, () => ({
      faction: FACTIONS[draw(FACTIONS.length)],
      cards: [1 + draw(6), 1 + draw(6)],
    }));
    return { hands, played: [] as number[] };
  },
  turn: ({ hands, played }) => played.length % hands.length,
  moves: ({ hands, played }) => [...new Set(hands[played.length]?.cards)],
  play: (state, card) => ({ ...state, played: [...state.played, card] }),
  scores({ hands, played }) {
    const values = played.map((card, seat) => card + Number(hands[seat].faction === "giants"));
    const best = Math.max(...values);
    const winners = values.filter((value) => value === best).length;
    return values.map((value) => (value === best ? 1 / winners : 0));
  },
  measures: ({ hands }, seat) => ({ faction: hands[seat].faction }),
  show: ({ hands, played }) =>
    hands
      .map(
        ({ faction, cards }, seat) =>
          `${faction}: ${cards.join(" ")}${seat < played.length ? `, played ${played[seat]}` : ""}`,
      )
      .join("\n"),
  render: ({ hands, played }, { seat }) =>
    hands.map(({ faction, cards }, owner) => ({
      label: `${owner === seat ? "You" : `Player ${owner + 1}`}: ${faction}`,
      cards:
        owner < played.length
          ? [{ text: played[owner], note: "played" }]
          : cards.map((card) => ({ text: card, move: owner === seat ? card : undefined })),
    })),
  agents: { highest: { move: ({ legal }) => Math.max(...legal) } },
});

// Each seat draws a number and adds its bid. The highest wins, but a bid of 0 gains 2 where all the
// bids differ: so `sly` is last against copies of anyone, and first at a mixed table.
export default {
  options: { players: 3, sly: 2 },
  seats: ({ players }) => players,
  start: ({ options: { players, sly }, random }) => ({
    sly,
    bids: [],
    luck: Array.from({ length: players }, () => random()),
  }),
  turn: ({ bids, luck }) => bids.length % luck.length,
  moves: ({ bids, luck }) => (bids.length < luck.length ? [0, 1, 2, 3, 4, 5] : []),
  play: (state, bid) => ({ ...state, bids: [...state.bids, bid] }),
  scores({ bids, luck, sly }) {
    const bonus = new Set(bids).size === bids.length ? sly : 0;
    const marks = bids.map((bid, seat) => luck[seat] + (bid === 0 ? bonus : bid / 10));
    return marks.map((mark) => Number(mark === Math.max(...marks)));
  },
  agents: {
    sly: { move: () => 0 },
    bid: { parameters: { of: 1 }, move: ({ parameters }) => parameters.of },
  },
};

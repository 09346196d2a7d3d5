// A view gets the fields of the game's `State`.
//   playout play ./shut-the-box.as.ts --view ./views/shut-the-box.js --out box.html

const tilesIn = (set) =>
  Array.from({ length: 30 }, (_, i) => i + 1).filter((n) => set & (1 << (n - 1)));

export const render = ({ open, dice }, { legal }) => [
  { label: "Open tiles", cards: tilesIn(open) },
  { grid: [[...dice].map((die) => "⚀⚁⚂⚃⚄⚅"[die - 1])], label: "Dice" },
  { buttons: legal.map((move) => ({ move, text: `Shut ${tilesIn(move).join(" + ")}` })) },
];

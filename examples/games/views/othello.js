//   playout play ./othello.as.ts --view ./views/othello.js --out othello.html

const PASS = 64;

export function render(_, { text, legal }) {
  const square = (mark, move) => ({
    piece: "XO".indexOf(mark),
    text: legal.includes(move) ? "·" : "",
    fill: "#2c8a5b",
    move,
  });
  const grid = text
    .split("\n")
    .map((row, y) => row.split(" ").map((mark, x) => square(mark, 8 * y + x)));
  const count = (mark) => text.split(mark).length - 1;
  return [
    { grid, colors: ["#16181c", "#fafafa"] },
    { figures: { Black: count("X"), White: count("O") } },
    legal.includes(PASS) && { buttons: [{ move: PASS, text: "Pass" }] },
  ];
}

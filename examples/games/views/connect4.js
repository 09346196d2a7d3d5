// A board for the compiled Connect Fours. It reads the text that their `show` gives.
//   playout play ./connect4.as.ts --view ./views/connect4.js --out connect4.html

export const render = (_, { text }) => ({
  look: "holes",
  grid: text
    .split("\n")
    .map((row) => row.split(" ").map((mark, x) => ({ piece: "XO".indexOf(mark), move: x }))),
});

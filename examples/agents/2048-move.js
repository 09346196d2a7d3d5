// A move chooser.
//   playout run 2048 --agent ./2048-move.js --agent random

/** Goes up or left when it can. @type {import("playout/2048").MoveChooser} */
export const move = ({ legal, random }) => {
  const liked = legal.filter((each) => each === "up" || each === "left");
  const choices = liked.length > 0 ? liked : legal;
  return choices[Math.floor(random() * choices.length)];
};

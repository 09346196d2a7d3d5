// @ts-check

import { run } from "playout";
import "playout/elements/2048";
import "playout/elements/grid";
import "playout/elements/pirates";
import { Grid } from "playout/grid";

/** @param {string} id @param {string} text */
const say = (id, text) => document.getElementById(id)?.replaceChildren(text);

// An element's events are typed, and the library can take up its map.
const board = document.querySelector("playout-grid");
board?.addEventListener("playout-change", ({ detail: { start, goal } }) => {
  const route = Grid.parse(board.toMap()).findPath(start, goal, { points: "turns" });
  say("path", route ? `The path has ${route.path.length - 2} turns.` : "There is no path.");
});

// The physics is large, so it is fetched only when it is wanted.
const button = document.getElementById("slingshot");
button?.addEventListener("click", async () => {
  await import("playout/elements/slingshot");
  button.replaceWith(document.createElement("playout-slingshot"));
});

// A run plays on Web Workers, with nothing to configure.
const { verdict } = await run(
  { game: "2048", agents: ["random", "greedy"], episodes: 500_000 },
  { onProgress: ({ done, total }) => say("verdict", `Played ${done} of ${total} games…`) },
);
say("verdict", verdict);

// `npm start`: plays each game's study with the built command, and writes one report of them all.

import { spawnSync } from "node:child_process";

/** By the name of its folder. The values of α are close, so that study plays until it knows. */
const STUDIES = {
  2048: "examples/2048-study.json --until known --within 0.5% --episodes 10000000",
  searches: "pirates --option filter=published --agent astar --agent backtracking",
  pirates: "examples/pirates-study.json",
  slingshot: "examples/slingshot-study.json",
};

function playout(...words) {
  console.log(`\n$ playout ${words.join(" ")}\n`);
  const { status } = spawnSync(process.execPath, ["dist/cli.js", ...words], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

for (const [name, words] of Object.entries(STUDIES)) {
  playout("run", ...words.split(" "), "--out", `runs/${name}`);
}
playout(
  "report",
  ...Object.keys(STUDIES).map((name) => `runs/${name}`),
  "--out",
  "runs/report.html",
);

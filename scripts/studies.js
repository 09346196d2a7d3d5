// `npm start`: plays each game's study with the built command, and writes one report of them all.

import { spawnSync } from "node:child_process";

/** The values of α are close, so that study plays until it knows. */
const STUDIES = {
  2048: ["--until", "known", "--within", "0.5%", "--episodes", "10000000"],
  pirates: [],
  slingshot: [],
};

function playout(...words) {
  console.log(`\n$ playout ${words.join(" ")}\n`);
  const { status } = spawnSync(process.execPath, ["dist/cli.js", ...words], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

for (const [name, flags] of Object.entries(STUDIES)) {
  playout("run", `examples/${name}-study.json`, ...flags, "--out", `runs/${name}`);
}
playout(
  "report",
  ...Object.keys(STUDIES).map((name) => `runs/${name}`),
  "--out",
  "runs/report.html",
);

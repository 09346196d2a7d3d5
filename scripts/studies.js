// `npm start`: plays each game's study with the built command, and writes one report of them all.

import { spawnSync } from "node:child_process";

const STUDIES = ["2048", "pirates", "slingshot"];

function playout(...words) {
  console.log(`\n$ playout ${words.join(" ")}\n`);
  const { status } = spawnSync(process.execPath, ["dist/cli.js", ...words], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

for (const name of STUDIES) playout("run", `examples/${name}-study.json`, "--out", `runs/${name}`);
playout("report", ...STUDIES.map((name) => `runs/${name}`), "--out", "runs/report.html");

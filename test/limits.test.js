// Past each limit in docs/limits.md, the refusal comes before the work, and fits a small heap.

import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { expectRefusal, scratch } from "./support/cli.js";

const level = (birds, objects) =>
  `<Level><Birds>${'<Bird type="BirdRed"/>'.repeat(birds)}</Birds><Slingshot x="-8" y="-2.5"/>` +
  `<GameObjects>${objects}</GameObjects></Level>`;
const pig = (x) => `<Pig type="BasicSmall" x="${x}" y="0"/>`;
const HUGE = 2 ** 32;

test.each(
  [
    ["run 2048 --episodes 1000000001", /to 1,000,000,000/],
    ["run 2048 --seed 9007199254740992", /to 9,007,199,254,740,991/],
    ["run 2048 --workers 1025", /to 1,024/],
    ["run 2048 --timeout 86401", /to 86,400/],
    ["run 2048 --agent greedy:alpha=0..1/1e-12", /at most 500 agents/],
    ["run 2048 --agent expectimax:depth=1..10/1,positions=1..400/1", /at most 500 agents/],
    ["run 2048 --option rows=9", /from 2 to 8/],
    ["run 2048 --agent expectimax:depth=11", /from 1 to 10/],
    ["run 2048 --agent expectimax:positions=1e10", /to 1,000,000,000/],
    ["run in.json", /limit of 1 MB/, HUGE],
    ["run in.json", /nested too deeply/, "[".repeat(500_000)],
    ["run 2048 --agent in.js", /limit of 64 MB/, HUGE],
    ["run 2048 --agent ntuple:weights=in.weights", /limit of 256 MB/, HUGE],
    ["2048 train --out in.weights", /limit of 1024 MB/, HUGE],
    ["2048 train --games 100000001", /to 100,000,000/],
    [`2048 hint ${2 ** 48},0/0,0`, /to 2\^47/],
    [`2048 hint ${"0,".repeat(5001)}`, /at most 10000 characters/],
    ["pirates solve in.txt", /at most 10000 characters/, " ".repeat(10_001)],
    ["pirates solve in.txt", /limit of/, HUGE],
    ["grid path in.map --from 0,0 --to 1,1", /4,?096/, "height 100000\nwidth 100000\nmap\n.\n"],
    ["grid path in.map --from 0,0 --to 1,1", /limit of 256 MB/, HUGE],
    ["grid scen in.scen", /limit of 256 MB/, HUGE],
    ["run grid --option size=4097", /to 4,096/],
    ["slingshot play in.xml", /limit of/, HUGE],
    ["slingshot play in.xml", /5,?000/, level(1, pig(0).repeat(5001))],
    ["slingshot play in.xml", /100 birds/, level(101, pig(0))],
    ["slingshot play in.xml", /1,?000/, level(1, pig(1001))],
    ["slingshot learn --knowledge in.json", /limit of 256 MB/, HUGE],
    ["slingshot generate --count 100000", /to 99,999/],
  ].map(([words, ...rest]) => [words.slice(0, 70), rest[0], words, rest[1]]),
)("%s is refused with %s", (_, message, words, content) => {
  const cwd = scratch();
  if (content) {
    const path = join(cwd, /\bin\.\w+/.exec(words)[0]);
    writeFileSync(path, content === HUGE ? "" : content);
    // The file is all one hole, and takes no room.
    if (content === HUGE) truncateSync(path, HUGE);
  }
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=64" };
  return expectRefusal(words, message, { cwd, env });
});

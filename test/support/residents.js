// Runs commands in resident.js: one such process for each command that is under way.

import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll } from "vitest";

const MARK = "\x04status ";
const END = new RegExp(`${MARK}(\\d+)\n$`);

const [all, idle] = [[], []];
afterAll(() => Promise.all(all.map((child) => (child.kill("SIGKILL"), child.closed))));

function startResident(cli) {
  const script = join(import.meta.dirname, "resident.js");
  const stdio = ["ignore", "pipe", "pipe", "ipc"];
  const child = fork(script, [pathToFileURL(cli).href, MARK], { stdio, execArgv: [] });
  all.push(child);
  return Object.assign(child, { closed: once(child, "close") });
}

/** The text before the next mark, and its status. There is no status if the process ends first. */
function untilMark(stream) {
  return new Promise((resolve) => {
    let text = "";
    function finish(end) {
      stream.off("data", read).off("end", finish);
      resolve([text.replace(END, ""), end && Number(end[1])]);
    }
    function read(chunk) {
      text += chunk;
      const end = chunk.endsWith("\n") && END.exec(text.slice(-20));
      if (end) finish(end);
    }
    stream.setEncoding("utf8").on("data", read).on("end", finish);
  });
}

export async function inResident(cli, words, cwd = process.cwd()) {
  const child = idle.pop() ?? startResident(cli);
  child.send({ words, cwd });
  const [[out, status], [err]] = await Promise.all([child.stdout, child.stderr].map(untilMark));
  if (status === undefined) return { out, err, status: (await child.closed)[0] };
  idle.push(child);
  return { out, err, status };
}

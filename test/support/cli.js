import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { inResident } from "./residents.js";

export const CLI = resolve(import.meta.dirname, "../../dist/cli.js");
export const FIXTURES = resolve(import.meta.dirname, "../fixtures");

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "playout-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A command's words are a list, or a string to split at spaces. */
const listOf = (words) => (Array.isArray(words) ? words : words.split(" "));

/** Starts the built command in a process of its own, for a test of signals or of the process. */
export function start(words, { input = "", ...options } = {}) {
  const child = spawn(process.execPath, [CLI, ...listOf(words)], options);
  child.stdin.on("error", () => {}).end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, ended: ended.then(([out, err, [status]]) => ({ out, err, status })) };
}

/** Resolves once the process has printed `ready`. Its `log` keeps growing. */
export async function launch(command, words, ready, options) {
  const child = spawn(command, words, { cwd: scratch(), ...options });
  const closed = once(child, "close");
  const kill = async (signal = "SIGKILL") => (child.kill(signal), (await closed)[0]);
  const launched = { child, kill, log: "" };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => (launched.log += text));
  }
  onTestFinished(() => kill());
  await expect.poll(() => launched.log, { interval: 10 }).toMatch(ready);
  return launched;
}

/** Runs the built command to its end. Only one with `input` or `env` needs a new process. */
export function playout(words, { cwd, ...options } = {}) {
  if (Object.keys(options).length > 0) return start(words, { cwd, ...options }).ended;
  return inResident(CLI, listOf(words), cwd);
}

/** The standard output of a command that must succeed. */
export async function output(words, options) {
  const { out, err, status } = await playout(words, options);
  expect({ status, err: status === 0 ? "" : err }).toEqual({ status: 0, err: "" });
  return out;
}

export async function expectRefusal(words, message, options) {
  const { out, err, status } = await playout(words, options);
  expect(err).toMatch(message);
  // A slow machine shows its progress first.
  expect(err.replace(/^[█░].*\n/gm, "")).toMatch(/^error: [^\n]+\n$/);
  expect({ out, status }).toEqual({ out: "", status: 2 });
}

/** A limit on a file's blocks fails a write halfway, as a full disk does, and needs no privileges. */
export function expectFullDisk(words, blocks) {
  const limited = ["-c", `ulimit -f ${blocks}; exec "$@"`, "sh", process.execPath, CLI];
  const { stderr, status } = spawnSync("sh", [...limited, ...words.split(" ")]);
  expect(`${stderr}`).toMatch(/error: cannot write \S+: file too large\n$/);
  expect(status).toBe(1);
}

export function filesIn(folder, ending = "") {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => path.endsWith(ending) && statSync(path, { throwIfNoEntry: false })?.isFile())
    .toSorted();
}

/** Every file's content and time of writing. */
export function snapshot(folder, ending) {
  const state = (path) => [path, `${statSync(path).mtimeMs} ${readFileSync(path, "base64")}`];
  return Object.fromEntries(filesIn(folder, ending).map(state));
}

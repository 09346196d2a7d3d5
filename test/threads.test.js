import { spawnSync } from "node:child_process";
import { build } from "esbuild";
import { expect, test } from "vitest";

/** Answers while V8 compiles in the background, and then takes enough memory to need a collection. */
const THREAD = `
const { parentPort } = require("node:worker_threads");
const list = (length, item) => Array.from({ length }, (_, i) => item(i)).join("");
const objects = list(30, (o) => "const o" + o + " = {" + list(60, (p) => "p" + p + ": .5,") + "};");
const reads = list(30, (o) => list(60, (p) => "x %= o" + o + ".p" + p + ";"));
const functions = Array.from({ length: 8 }, (_, i) =>
  new Function(objects + "return (x) => {" + reads + "return x + " + i + "}")());
for (const f of functions) %PrepareFunctionForOptimization(f), f(0.5), f(1.5);
gc();
parentPort.on("message", ([, pages]) => {
  for (const f of functions) %OptimizeFunctionOnNextCall(f, "concurrent"), f(2.5);
  parentPort.postMessage({ result: pages });
  globalThis.memory = new WebAssembly.Memory({ initial: pages });
  for (;;);
});`;

test("ending a thread whose code is being optimised leaves the process running", async () => {
  const contents = `
    import { Threads } from "../bindings/executors/threads.ts";
    for (let pages = 300; pages < 900; pages += 50) {
      const threads = new Threads(${JSON.stringify(THREAD)}, 1);
      await threads.call("compile", pages);
      await threads.close();
    }
    console.log("done");`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  const flags = ["--allow-natives-syntax", "--expose-gc", "--input-type=module"];
  const ended = spawnSync(process.execPath, flags, {
    input: outputFiles[0].text,
    encoding: "utf8",
  });
  expect(ended).toMatchObject({ stdout: "done\n", stderr: "", status: 0 });
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { retryWhileBusy } from "../bindings/node/files.ts";
import manifest from "../package.json" with { type: "json" };
import { adaptGlue, BOX2D } from "../scripts/build/box2d.js";

test.each(["dist", "dist/elements", "dist/playground"])(
  "%s has the notices of what is bundled, compiled in, or inlined in a worker",
  (folder) => {
    const text = readFileSync(`${folder}/THIRD-PARTY-LICENSES.txt`, "utf8");
    const names = ["lit", "zod", "assemblyscript", "box2d3-wasm", "Box2D", "enkiTS", "Emscripten"];
    expect(text.split("\n")).toEqual(expect.arrayContaining(names));
    expect(text).toMatch(/Erin Catto[^]*Doug Binks/);
    expect(text).not.toMatch(/^(bullmq|vitest)$/m);
  },
);

test("Box2D's glue is pinned, and a patch that does not apply fails the build", () => {
  expect(manifest.devDependencies["box2d3-wasm"]).toMatch(/^[\d.]+$/);
  const glue = readFileSync(`${BOX2D}.mjs`, "utf8");
  for (const name of ["createJsInvoker", "_clock_time_get", "ENVIRONMENT_IS_NODE"]) {
    expect(() => adaptGlue(glue.replaceAll(name, "renamed"))).toThrow(name);
  }
});

test("a file that is busy for a moment is waited for, and no other fault is", () => {
  const failing =
    (...codes) =>
    () => {
      if (codes.length > 0) throw Object.assign(new Error(codes[0]), { code: codes.shift() });
    };
  expect(() => retryWhileBusy(failing("EPERM", "EBUSY", "EACCES"), 60)).not.toThrow();
  expect(() => retryWhileBusy(failing("EPERM", "ENOSPC"), 60)).toThrow("ENOSPC");
  expect(() => retryWhileBusy(failing(...Array(1000).fill("EPERM")), 0.02)).toThrow("EPERM");
});

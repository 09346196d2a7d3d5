import { defineConfig } from "vitest/config";

export default defineConfig({
  define: { PLAYOUT_VERSION: JSON.stringify("test") },
  test: {
    include: ["test/**/*.test.js"],
    setupFiles: ["test/support/setup.js"],
    // Many tests wait for a browser, Redis or a time-out, and another can use the core meanwhile.
    maxWorkers: "150%",
    // Node reads these certificates at every start, which can triple the time of a short command.
    env: { NODE_EXTRA_CA_CERTS: "" },
    // The built package runs as it is. Transformed, it would load and run much more slowly.
    server: { deps: { external: [/\/dist\/(chunks\/)?[^/]+\.js$/] } },
    testTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    hookTimeout: 120_000,
  },
});

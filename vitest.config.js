import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** The longest files start first, so that none of them is left to run alone at the end. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => /test\/(docs\.|queue\/)|element|playground/.test(moduleId);
    return (await super.sort(files)).toSorted((a, b) => isLong(b) - isLong(a));
  }
}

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
    sequence: { sequencer: LongestFirst },
    testTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    hookTimeout: 120_000,
  },
});

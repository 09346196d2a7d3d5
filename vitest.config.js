import { defineConfig } from "vitest/config";

export default defineConfig({
  define: { PLAYOUT_VERSION: JSON.stringify("test") },
  test: {
    include: ["test/**/*.test.js"],
    setupFiles: ["test/support/setup.js"],
    testTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    hookTimeout: 120_000,
  },
});

// `npm run test:package`. It installs from the registry, so it is not part of `npm test`.

import { defineConfig } from "vitest/config";
import usual from "../../vitest.config.js";

export default defineConfig({
  test: {
    ...usual.test,
    include: ["test/package/*.check.js"],
    // The registry may need the machine's certificates.
    env: {},
    globalSetup: "test/package/pack.js",
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});

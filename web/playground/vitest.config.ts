import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Software WebGL takes a core for each page. Tests wait on state, so the limits matter only when they fail.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 45_000, interval: 50 } },
  },
});

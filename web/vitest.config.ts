import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Generous, since some tests build Go programs or start a browser.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    include: ["test/*.test.ts"],
  },
});

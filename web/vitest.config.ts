import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/*.test.ts"],
    globalSetup: "test/support/scratch.ts",
    // Node 20 has WebSocket behind a flag.
    execArgv: ["--experimental-websocket"],
    // Test the build as Node loads it, not as Vite rewrites it.
    server: { deps: { external: [/\/dist\//] } },
    // Generous, since some tests build Go programs or start a browser.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

import { defineConfig } from "vitest/config";

// Every test starts a debug build of the binary, so the limits allow for a small, busy machine.
export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
});

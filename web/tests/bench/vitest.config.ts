import { defineConfig } from "vitest/config";

// Apart from the tests, because its figures depend on the machine.
export default defineConfig({
  test: { include: ["tests/bench/*.bench.ts"], testTimeout: 180_000, hookTimeout: 90_000 },
});

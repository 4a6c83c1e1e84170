import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["tests/unit/**/*.test.ts"], pool: "threads", isolate: false } },
      {
        test: {
          name: "browser",
          include: ["tests/browser/**/*.test.ts"],
          testTimeout: 90_000,
          hookTimeout: 90_000,
          expect: { poll: { timeout: 20_000 } },
          // A page that draws a game keeps a core busy.
          fileParallelism: false,
          // Loading Playwright again for each file would take a second each.
          isolate: false,
          // Real browsers on real clocks: in CI a test must fail twice to stop a build.
          retry: process.env.CI === "true" ? 1 : 0,
        },
      },
    ],
  },
});

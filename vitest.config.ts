import { defineConfig } from "vitest/config";
import { CHECKED_BUNDLE, CHECKED_KERNEL } from "./scripts/bundle.mjs";
import site from "./vite.config.ts";

// No test measures time. These limits only end a hang, so they leave room for a slow, busy machine.
const shared = { maxWorkers: 1, testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    ...shared,
    globalSetup: "test/setup.ts",
    projects: [
      {
        resolve: { alias: [...site.resolve.alias, CHECKED_KERNEL] },
        test: { ...shared, name: "source", include: ["test/**/*.test.{ts,mjs}"], exclude: ["test/physics/**"] },
      },
      {
        // Vitest turns each import into a property look-up, which slows hot loops. These tests get a bundle instead.
        resolve: { alias: { carom: CHECKED_BUNDLE } },
        test: {
          ...shared,
          name: "physics",
          include: ["test/physics/**/*.test.ts"],
        },
      },
    ],
  },
});

import { defineConfig } from "vitest/config";
import { LIBRARY_BUNDLE } from "./scripts/bundle.mjs";
import site from "./vite.config.ts";

// No test measures time. These limits only end a hang, so they leave room for a slow, busy machine.
const shared = { maxWorkers: 1, testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    ...shared,
    projects: [
      {
        resolve: site.resolve,
        test: { ...shared, name: "source", include: ["test/**/*.test.{ts,mjs}"], exclude: ["test/physics/**"] },
      },
      {
        // Vitest turns each import into a property look-up, which slows hot loops. These tests get a bundle instead.
        resolve: { alias: { carom: LIBRARY_BUNDLE } },
        test: {
          ...shared,
          name: "physics",
          include: ["test/physics/**/*.test.ts"],
          globalSetup: "test/physics/setup.ts",
        },
      },
    ],
  },
});

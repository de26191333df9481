import { defineConfig } from "vitest/config";
import site from "./vite.config.ts";

export default defineConfig({
  resolve: site.resolve,
  test: {
    include: ["test/**/*.test.{ts,mjs}"],
    maxWorkers: 1,
    // No test measures time. These limits only end a hang, so they leave room for a slow, busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

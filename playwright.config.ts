// CAROM_PORT moves the test server, CAROM_CHROMIUM names the browser, and CAROM_SCALE=1 gives sharp screenshots.
import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "./scripts/chromium.mjs";

const port = Number(process.env.CAROM_PORT ?? 5183);
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: "test/browser",
  testMatch: "**/*.spec.ts",
  outputDir: `test-results/${port}`,
  globalSetup: "./test/browser/server.ts",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // WebGL in software on two cores is slow.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    // Software WebGL pays by the pixel. The layout is the same, and a test that reads pixels asks for a scale of 1.
    deviceScaleFactor: Number(process.env.CAROM_SCALE ?? 0.25),
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium(), args: [...CHROMIUM_FLAGS, "--disable-gpu"] },
  },
});

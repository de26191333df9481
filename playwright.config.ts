// CAROM_PORT moves the test server, and CAROM_CHROMIUM names the browser.
import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "./scripts/chromium.mjs";

const port = Number(process.env.CAROM_PORT ?? 5183);
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: "test/browser",
  testMatch: "**/*.spec.ts",
  outputDir: `test-results/${port}`,
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // WebGL in software on two cores is slow.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
  },
  webServer: {
    command: `npm start -- --host 127.0.0.1 --port ${port} --strictPort`,
    env: { CAROM_CACHE: `node_modules/.cache/vite-${port}` },
    url: baseURL,
    timeout: 180_000,
  },
});

import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { preview } from "vite";
import { test } from "./page.ts";

test("the built site loads under a sub-path, in under 400 kB gzipped", async ({ page }, info) => {
  const outDir = info.outputPath("site");
  execFileSync(
    process.execPath,
    ["node_modules/vite/bin/vite.js", "build", "--outDir", outDir, "--logLevel", "error"],
    {
      env: { ...process.env, NODE_ENV: "production" },
    },
  );
  const server = await preview({
    base: "/some/path/",
    build: { outDir },
    preview: { host: "127.0.0.1" },
    logLevel: "error",
  });
  try {
    const sizes: Promise<number>[] = [];
    page.on("response", (response) => sizes.push(response.body().then((body) => gzipSync(body).length)));
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator(".carom-chart canvas")).toBeVisible();
    await page.waitForFunction(() => carom.sim.tick > 60);
    const bytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size);
    console.log(`First load: ${Math.round(bytes / 1000)} kB gzipped, in ${sizes.length} files.`);
    expect(bytes).toBeLessThan(400_000);
  } finally {
    await server.close();
  }
});

// What drawing and the playground cost in JavaScript, as ratios within one run: `node bench/page.mjs`.
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { createServer } from "vite";
import { CHROMIUM_FLAGS, findChromium, whyNoChromium } from "../scripts/chromium.mjs";

const executablePath = findChromium();
if (!executablePath) throw new Error(whyNoChromium());

const server = await createServer({
  root: fileURLToPath(new URL("..", import.meta.url)),
  logLevel: "error",
  server: {
    host: "127.0.0.1",
    hmr: false,
    watch: null,
    // An isolated page gets a clock that is twenty times finer.
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
});
await server.listen();
const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });

async function start(name) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${server.resolvedUrls.local[0]}bench/page/index.html`);
  const result = await page.evaluate(async (name) => (await import("./measures.js"))[name](), name);
  return { page, result };
}

async function measure(name) {
  const { page, result } = await start(name);
  await page.close();
  return result;
}

/** A frame's script, layout, paint and garbage. Its commit is left out, which with software WebGL is the GPU's work. */
const FRAME_WORK = new Set(
  "FireAnimationFrame UpdateLayoutTree Layout PrePaint Paint Layerize HitTest MinorGC MajorGC".split(" "),
);

/** The processor time, in milliseconds, that a trace shows on the main thread of the page with this stamp. */
function frameWork(events, stamp) {
  const { pid, tid } = events.find(({ name, args }) => name === "TimeStamp" && args.data.message === stamp);
  const spans = events.filter((event) => event.pid === pid && event.tid === tid && FRAME_WORK.has(event.name));
  let [total, coveredTo] = [0, 0];
  for (const { tts, tdur } of spans.filter(({ tdur }) => tdur > 0).sort((a, b) => a.tts - b.tts)) {
    total += Math.max(0, tts + tdur - Math.max(tts, coveredTo));
    coveredTo = Math.max(coveredTo, tts + tdur);
  }
  return total / 1000;
}

/** Means, since the timeline and the panels do their work only in some frames. Taking turns, both meet the same machine. */
async function compareFrames(warmUp = 60, frames = 300) {
  const names = ["bare", "playground"];
  const pages = [];
  for (const name of names) pages.push((await start(name)).page);
  for (let frame = -warmUp; frame < frames; frame++) {
    if (frame === 0) await browser.startTracing(undefined, { categories: ["devtools.timeline"] });
    for (const page of pages) await page.evaluate(() => nextTick());
  }
  for (const [side, page] of pages.entries()) await page.evaluate((name) => console.timeStamp(name), names[side]);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const [one, other] = await Promise.all(pages.map((page) => page.evaluate(() => stateHash())));
  if (one !== other) throw new Error("The two runs differ, so their times cannot be compared.");
  for (const page of pages) await page.close();
  return names.map((name) => frameWork(traceEvents, name) / frames);
}

const ms = (time) => `${time.toFixed(2)} ms`;
const verdict = (met) => (met ? "met" : "MISSED");

try {
  console.log(`Chromium ${browser.version()}, 1440 x 900\n`);
  const { fill, draw, render } = await measure("drawing");
  const ratio = (draw + render) / fill;
  console.log(`50,000 discs: ${ms(draw)} to draw and ${ms(render)} to hand to WebGL; ${ms(fill)} to fill the buffer`);
  console.log(`  ${ratio.toFixed(2)}x, against a target of under 4x: ${verdict(ratio < 4)}`);

  const [bare, full] = await compareFrames();
  const added = full / bare - 1;
  console.log(`10,000 bodies: ${ms(full)} a frame in the playground; ${ms(bare)} to step and draw alone`);
  console.log(`  ${(100 * added).toFixed(0)}% added, against a target of under 20%: ${verdict(added < 0.2)}`);

  const { notice, mostTicks } = await measure("overload");
  console.log(`60,000 bodies at 4x: "${notice}", with at most ${mostTicks} tick(s) between two frames`);
} finally {
  await browser.close();
  await server.close();
}

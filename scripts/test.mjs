// `npm test`: Vitest and Playwright side by side, as each leaves a core idle at times. With arguments, only the Vitest files that they pick.
import { findChromium, whyNoChromium } from "./chromium.mjs";
import { startPackage } from "./programs.mjs";

function browserTests() {
  if (findChromium()) return startPackage("@playwright/test", "test");
  const rule = "!".repeat(100);
  const verdict = process.env.CI ? "In CI that is a failure." : "The page is untested.";
  console.error(`\n${rule}\nTHE BROWSER TESTS DID NOT RUN. ${verdict}\n${whyNoChromium()}\n${rule}\n`);
  return !process.env.CI;
}

const filters = process.argv.slice(2);
const [unitPassed, browserPassed] = await Promise.all([
  startPackage("vitest", "run", ...filters),
  filters.length > 0 || browserTests(),
]);
if (!unitPassed) console.error("Vitest failed: see above.");
if (!browserPassed) console.error("The browser tests failed: see above.");
process.exitCode = unitPassed && browserPassed ? 0 : 1;

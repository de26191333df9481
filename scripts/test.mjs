// `npm test`: Vitest, then Playwright. With arguments, only the Vitest files that they pick.
import { findChromium, whyNoChromium } from "./chromium.mjs";
import { runPackage } from "./programs.mjs";

function browserTests() {
  if (findChromium()) return runPackage("@playwright/test", "test");
  const rule = "!".repeat(100);
  const verdict = process.env.CI ? "In CI that is a failure." : "The page is untested.";
  console.error(`\n${rule}\nTHE BROWSER TESTS DID NOT RUN. ${verdict}\n${whyNoChromium()}\n${rule}\n`);
  return !process.env.CI;
}

const filters = process.argv.slice(2);
const unitPassed = runPackage("vitest", "run", ...filters);
const browserPassed = filters.length > 0 || browserTests();
if (!unitPassed) console.error("Vitest failed: see above.");
process.exitCode = unitPassed && browserPassed ? 0 : 1;

// The long run of the seeded physics properties. It prints each failure as it is found, and then a count by kind.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { select } from "../bench/select.mjs";
import { table } from "../bench/tables.mjs";
import { FAMILY_NAMES } from "../test/physics/seeded/families.mjs";
import { properties } from "../test/physics/seeded/properties.mjs";
import { bundleLibrary, CHECKED_BUNDLE } from "./bundle.mjs";
import { runNode } from "./programs.mjs";

const USAGE = "Usage: node scripts/seeds.mjs [--from 0] [--count 3000] [--only property,property] [--families a,b]";

/** The kernel that checks its invariants, unless CAROM_ENTRY names another build. */
async function loadLibrary() {
  if (process.env.CAROM_ENTRY) return import(pathToFileURL(resolve(process.env.CAROM_ENTRY)).href);
  if (!runNode("scripts/build-kernel.mjs", "--checked")) throw new Error("The checked kernel did not compile.");
  await bundleLibrary({ checked: true });
  return import(pathToFileURL(CHECKED_BUNDLE).href);
}

const chosen = (names, words) =>
  select(
    names.map((name) => ({ name })),
    words?.split(","),
  ).map(({ name }) => name);

async function main() {
  const text = { type: "string" };
  const { values } = parseArgs({ options: { from: text, count: text, only: text, families: text } });
  const [from, count] = [Number(values.from ?? 0), Number(values.count ?? 3000)];
  if (![from, count].every((value) => Number.isInteger(value) && value >= 0)) throw new Error(USAGE);
  const [names, families] = [chosen(Object.keys(properties), values.only), chosen(FAMILY_NAMES, values.families)];
  const carom = await loadLibrary();

  const rows = new Map(families.map((family) => [family, { seeds: 0, failures: names.map(() => 0) }]));
  for (let seed = from; seed < from + count; seed++) {
    const family = FAMILY_NAMES[seed % FAMILY_NAMES.length];
    const row = rows.get(family);
    if (!row) continue;
    row.seeds++;
    names.forEach((name, column) => {
      try {
        properties[name](carom, seed);
      } catch (error) {
        console.log(`${name}, seed ${seed}, ${family}: ${error.message}`);
        row.failures[column]++;
        process.exitCode = 1;
      }
    });
  }
  const cells = [...rows].map(([family, { seeds, failures }]) => [family, seeds, ...failures]);
  console.log(`\nFailures:\n\n${table(["family", "seeds", ...names], cells)}`);
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});

// One scene of each family. `node scripts/seeds.mjs` runs thousands, and every property on every family.
import * as carom from "carom";
import { describe, expect, test } from "vitest";
import { FAMILY_NAMES } from "./families.mjs";
import { properties } from "./properties.mjs";
import { wideMeshOn } from "./soft-loops.ts";

describe.each(Object.entries(properties))("%s", (_, property) => {
  const scenes = FAMILY_NAMES.map((family, seed) => ({ family, seed }));
  test.each(scenes)("$family", ({ seed }) => expect(() => property(carom, seed)).not.toThrow());
});

/** In metres. Soft loops give under a blow. */
const MAX_SOFT_GAP = 0.04;

describe.each(["energy", "joints", "rest"])("%s, with soft loops", (property) => {
  const softened = {
    ...carom,
    createSimulation: (scene) =>
      carom.createSimulation({ ...scene, entities: [...scene.entities, ...wideMeshOn("node0.0")] }),
  };
  const scenes = [0, 1, 2, 3, 61, 733, 865].map((seed) => ({ family: FAMILY_NAMES[seed % FAMILY_NAMES.length], seed }));
  test.each(scenes)("$family (seed $seed)", ({ seed }) =>
    expect(() => properties[property](softened, seed, MAX_SOFT_GAP)).not.toThrow(),
  );
});

test.each([1541, 2489])("a chain that a heavy load snaps taut gains no energy (seed %d)", (seed) => {
  expect(() => properties.blast(carom, seed)).not.toThrow();
});

test.each([
  { property: "edits", seeds: [914, 1452], what: "an impact that cannot be solved pushes nothing through the ground" },
  { property: "edits", seeds: [488, 757], what: "a body of parts that is put across thin ground leaves on one side" },
  { property: "blast", seeds: [246], what: "a body that spins fast in a crowd is swept against the ground" },
  {
    property: "locality",
    seeds: [610, 1240, 2944],
    what: "an overlap far away does not change a rebound",
  },
  { property: "locality", seeds: [1807], what: "a slow approach is found whenever the pairs were last listed" },
  { property: "units", seeds: [30, 42, 102], what: "an impact solves a joint's angle as closely in any unit" },
  { property: "units", seeds: [22, 58, 82], what: "a target's torque counts against rescaling alike in any unit" },
  { property: "joints", seeds: [555], what: "a blow does not tear redundant welds apart" },
  { property: "rest", seeds: [5, 137, 485, 605], what: "damping does not drive the vibration of a taut chain" },
  { property: "settling", seeds: [5, 953], what: "a taut chain that the substeps can only just follow stops shaking" },
  { property: "settling", seeds: [7, 55, 247], what: "undoing an overlap does not push thin planks into each other" },
  { property: "energy", seeds: [1, 61, 733], what: "a small cloth gains no energy in its first fall" },
  { property: "energy", seeds: [1999, 2131, 823], what: "impacts in a crowd do not drive thin planks into each other" },
  { property: "joints", seeds: [721, 1561, 1550], what: "a loop that is kept from sinking in stays shut" },
  {
    property: "blast",
    seeds: [346, 2950],
    what: "a heavy load on the end of a light rod does not creep into the ground",
  },
  { property: "rest", seeds: [320, 752, 2708], what: "a heap that only shivers falls asleep" },
  { property: "rest", seeds: [865], what: "a contact that comes and goes does not keep a cloth bouncing" },
  {
    property: "settling",
    seeds: [1495, 1867, 2647],
    what: "a touch that comes and goes keeps no stack of planks shivering",
  },
  {
    property: "blast",
    seeds: [1455],
    what: "a body that leaves a frame is not sent along a way out of the wall behind it",
  },
  { property: "rest", seeds: [478, 646, 1102], what: "impacts do not pump up a stiff suspension" },
  { property: "rest", seeds: [493, 697, 1885], what: "a taut cloth is not held still with a velocity" },
  { property: "settling", seeds: [84, 1980], what: "a net that snaps through a dead centre is not driven by it" },
  { property: "settling", seeds: [639], what: "a frame gives way to what is wedged in it" },
  { property: "settling", seeds: [163, 2911], what: "a plank that is levered between two supports keeps them both" },
  { property: "locality", seeds: [271, 2515], what: "a known clearance hides no impact" },
  { property: "edits", seeds: [2226], what: "a wedged body is not sent out by the end of the floor" },
  { property: "blast", seeds: [41, 473, 2153], what: "a whipped chain gains no energy from the curves of its links" },
  {
    property: "edits",
    seeds: [1511, 1516, 3338],
    what: "a mechanism's way out does not lead through a wall of its room",
  },
])("$what", ({ property, seeds }) => {
  for (const seed of seeds) expect(() => properties[property](carom, seed), `seed ${seed}`).not.toThrow();
});

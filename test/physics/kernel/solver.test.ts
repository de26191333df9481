import { expect, test } from "vitest";
import { random } from "../../../bench/scene.mjs";
import { kernelFor } from "../../../physics/instance.ts";
import { solveContact } from "./scalar-solver.ts";

// The records' fields, in the order of solver/solver-body.ts and solver/wide.ts.
const BODY = "vx vy dx dy spin turn invMass invInertia".split(" ");
const round =
  "nx ny armA armB startSeparation separation normalMass normalImpulse totalImpulse biasRate minBias tangentMass tangentImpulse friction surfaceSpeed rollingMass rollingFriction rollingImpulse curveSpeed";
const point = `${round} leverA leverB bendA bendB`;
const face = `${point} secondLeverA secondLeverB secondStartSeparation secondSeparation secondMass secondImpulse coupling`;
const FORMS = { round: round.split(" "), point: point.split(" "), face: face.split(" ") };
const PASSES = ["warm", "soft", "relax", "restitution"];
const [BODIES, PAIRS, RATE] = [8, 20, 240];

const kernel = kernelFor({ image: undefined });
const start = kernel.memory.grow(1) * 65536;
const memory = new DataView(kernel.memory.buffer);
const bodyAt = (index) => start + 8 * BODY.length * index;

function randomRecord(fields, between) {
  const value = (field) => {
    if (/mass|impulse|friction|inertia|biasRate/i.test(field)) return between(0.1, 0.6);
    return field === "minBias" ? -0.1 : between(-1, 1) * (/separation|^d|turn/i.test(field) ? 0.01 : 1);
  };
  return Object.fromEntries(fields.map((field) => [field, value(field)]));
}

const cases = Object.keys(FORMS).flatMap((form) => [false, true].map((rolling) => [form, rolling]));

test.each(cases)("the vector solver gives the bits of the plain one: %s, rolling %s", (form, rolling) => {
  const between = random(form.length + Number(rolling));
  const fields = FORMS[form];
  const stride = 16 * (fields.length + 1);
  const bodies = Array.from({ length: BODIES }, () => randomRecord(BODY, between));
  // The two contacts of a pair share no body, and successive pairs do.
  const contacts = Array.from({ length: 2 * PAIRS }, (_, i) => ({
    values: randomRecord(fields, between),
    ends: [0, 1].map((end) => (3 * (i >> 1) + 2 * (i % 2) + end) % BODIES),
    address: bodyAt(BODIES) + stride * (i >> 1) + 8 * (i % 2),
  }));
  const cells = [
    ...bodies.flatMap((body, i) => BODY.map((field, k) => [body, field, bodyAt(i) + 8 * k])),
    ...contacts.flatMap(({ values, address }) => fields.map((field, k) => [values, field, address + 16 * (k + 1)])),
  ];
  for (const [record, field, address] of cells) memory.setFloat64(address, record[field], true);
  for (const { ends, address } of contacts) {
    memory.setUint32(address, bodyAt(ends[0]), true);
    memory.setUint32(address + 4, bodyAt(ends[1]), true);
  }

  for (const pass of ["warm", "soft", "relax", "soft", "relax", "restitution"]) {
    const [from, formIndex] = [bodyAt(BODIES), Object.keys(FORMS).indexOf(form)];
    kernel.solveContacts(from, from + stride * PAIRS, formIndex, PASSES.indexOf(pass), RATE, rolling);
    for (const { values, ends } of contacts)
      solveContact(values, bodies[ends[0]], bodies[ends[1]], form, pass, RATE, rolling);
    // Adding 0 makes the two zeros alike.
    const expected = cells.map(([record, field]) => record[field] + 0);
    expect(expected.every(Number.isFinite)).toBe(true);
    expect(cells.map(([, , address]) => memory.getFloat64(address, true) + 0)).toEqual(expected);
  }
});

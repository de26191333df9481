import fc from "fast-check";
import { transform } from "sucrase";
import { expect, test } from "vitest";
import * as carom from "../../../src/index.ts";
import { changesAsJson, changesAsTypeScript } from "../../../src/lab/authoring/changes.ts";
import { formatJson } from "../../../src/lab/authoring/format.ts";
import { ball, floor } from "../scenes.ts";
import { contents, rig } from "./rig.ts";

const odd = '"); <b>\u2028\\';
const scene = { entities: [floor, ball("a", 0), ball(odd, 1), ball("c", 2), { name: "rod", rod: { a: "c" } }] };

test("the changes as JSON hold what differs, and nothing that was changed back", () => {
  const { doc } = rig(scene);
  doc.set("a", { material: { restitution: 0.2 }, mass: { kg: 3 } });
  doc.set("a", { material: { restitution: 1.2 }, mass: { kg: 1 } });
  doc.configure("gravity", { y: -1.62 });
  doc.remove("c");
  expect(JSON.parse(changesAsJson(doc.changes()))).toEqual({
    settings: { gravity: { y: -1.62 } },
    entities: [{ name: "a", material: { restitution: 1.2 } }],
    removed: ["c"],
  });
});

test("the changes as TypeScript turn the original into the edited scene", () => {
  const { sim, doc } = rig(scene);
  doc.set(odd, { material: "steel", collider: { shape: "box", width: 2 } });
  doc.remove("a", carom.Mass);
  doc.spawn(ball("new", 4));
  doc.set("rod", { rod: { a: "new" } });
  doc.remove("c");
  doc.configure("drag", { linear: 0.1 });
  const source = changesAsTypeScript(doc.changes(), () => true);
  expect(source).toContain('sim.configure("drag", { linear: 0.1 });');
  const exported = {};
  new Function("require", "exports", transform(source, { transforms: ["typescript", "imports"] }).code)(
    () => carom,
    exported,
  );
  const fresh = carom.createSimulation(scene);
  exported.applyChanges(fresh);
  expect(contents(fresh)).toEqual(contents(sim));
});

test("a saved file is JSON that reads back the same", () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    expect(JSON.stringify(JSON.parse(formatJson({ value })))).toBe(JSON.stringify({ value }));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

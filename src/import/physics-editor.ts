// PhysicsEditor's export for Phaser with Matter.js: a body for each sprite.
import { math } from "../../api/math.ts";
import { signedArea } from "../../components/outline.ts";
import { isBag } from "../scene/fault.ts";
import { listOf, numberReader, readPoint } from "../scene/values.ts";
import type { Data } from "./data.ts";
import { filterOf } from "./filter.ts";
import { circle, type Shape } from "./geometry/shapes.ts";
import { type Fixture, type Frame, type Level, PIXELS } from "./level.ts";
import { pick } from "./selection.ts";

const readAmount = numberReader({ min: 0 });
const readShare = numberReader({ min: 0, max: 1 });
const readPieces = listOf(listOf(readPoint, "a list of points"), "a list of convex pieces");

/** The editor keeps single precision, and writes 0.1 as 0.10000000149011612. */
const amount = (body: Data, key: string, fallback: number) =>
  Number(body.read(key, readAmount, fallback).toPrecision(7));

function shapeOf(fixture: Data): Shape {
  if (fixture.has("circle")) {
    const data = fixture.child("circle");
    return circle([data.number("x"), data.number("y")], data.read("radius", readAmount));
  }
  // The pieces join up again into the outline that was drawn.
  const rings = fixture.read("vertices", readPieces).map((ring) => (signedArea(ring) < 0 ? ring.toReversed() : ring));
  return { kind: "area", rings };
}

/** Fallbacks are Matter's defaults. */
function readBody(name: string, body: Data, level: Level): void {
  const fixtures = body.children("fixtures").map(
    (fixture): Fixture => ({
      name: fixture.text("label"),
      shape: shapeOf(fixture),
      traits: fixture.flag("isSensor") ? { density: 0, components: { collider: { sensor: true } } } : {},
    }),
  );
  const bits = body.has("collisionFilter") ? body.child("collisionFilter") : undefined;
  const collider = bits && filterOf(bits, ["category", "mask", "group"], 0xffffffff, name, level.warnings);
  const material = {
    restitution: amount(body, "restitution", 0),
    staticFriction: amount(body, "frictionStatic", 0.5),
    kineticFriction: amount(body, "friction", 0.1),
    rollingFriction: 0,
  };
  // Matter takes this share of the velocity away in each 1/60 s.
  const kept = Math.max(1e-6, 1 - body.read("frictionAir", readShare, 0.01));
  const damping = Number((-60 * math.log(kept)).toPrecision(6)) || undefined;
  const components = { material, collider: collider ?? {}, mass: { linearDamping: damping, spinDamping: damping } };
  const bodyType = body.flag("isStatic") ? "static" : "dynamic";
  level.add({
    name,
    source: body,
    traits: { bodyType, density: amount(body, "density", 0.001), components },
    fixtures,
  });
}

export function readPhysicsEditor(root: Data, level: Level, wanted: string | undefined): Frame {
  const all = Object.keys(root.bag).filter((key) => key !== "generator_info");
  const names = wanted === undefined ? all : [pick("shape", wanted, all, (name) => [name])];
  for (const name of names) {
    if (!isBag(root.bag[name])) {
      throw root.error('expected a body with fixtures. Export with PhysicsEditor\'s "Phaser (MatterJS)".', name);
    }
    readBody(name, root.child(name), level);
  }
  if (names.length > 1) level.warnings.add(`All ${names.length} shapes lie at the origin. "level" picks one.`);
  const settings = { ...PIXELS.settings, contacts: { restitutionRule: "max", frictionRule: "min" } };
  return { ...PIXELS, settings, name: wanted && names[0], levels: all };
}

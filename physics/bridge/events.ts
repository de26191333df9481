// Turns the kernel's journal into events, when someone asks for them.
import type { Host } from "../../api/host.ts";
import { EndsField, ImpactField, type Kernel, SummaryField, TouchField } from "../generated/bindings.ts";
import { kernelFor } from "../instance.ts";
import { kernelOf, type Link, linkOf, type Touch } from "./link.ts";
import { recordOf, rowsOf } from "./memory.ts";
import { isRunning } from "./stages.ts";

export const EVENT_TYPES = ["contactStart", "impact", "contactEnd", "enter", "exit"];

export function beginTick(world: Host): void {
  const link = linkOf(world);
  if (link.touches.length > 0) link.impacts.length = link.touches.length = link.touchesRead = 0;
  kernelFor(link).beginTick();
}

/** `sensor` is 0, or 1 or 2 for the row's first or second collider. A sensor becomes a. */
function touchOf(world: Host, { serials }: Link, row: Float64Array, change: number, sensor: number): Touch {
  const nameOf = (e: number) => world.nameOfSerial(e, serials[e]);
  const turned = sensor === 2 ? 1 : 0;
  const [a, b] = [row[EndsField.A + turned], row[EndsField.B - turned]];
  const [colliderA, colliderB] = [row[EndsField.ColliderA + turned], row[EndsField.ColliderB - turned]];
  const names = { a: nameOf(a), b: nameOf(b), colliderA: nameOf(colliderA), colliderB: nameOf(colliderB) };
  return { a, b, serialA: serials[a], serialB: serials[b], sensor: sensor ? colliderA : -1, names, change };
}

export function readJournal(world: Host, link: Link, kernel: Kernel): void {
  for (const row of rowsOf(kernel, kernel.listImpacts(link.impacts.length), ImpactField.Count)) {
    const touch = touchOf(world, link, row, 0, 0);
    link.touches.push(touch);
    link.impacts.push({
      a: touch.names.a,
      b: touch.names.b,
      speed: row[ImpactField.Speed],
      impulse: row[ImpactField.Impulse],
      energyLost: row[ImpactField.EnergyLost],
      x: row[ImpactField.X],
      y: row[ImpactField.Y],
      normalX: row[ImpactField.NormalX],
      normalY: row[ImpactField.NormalY],
      restitution: row[ImpactField.Restitution],
      friction: row[ImpactField.Friction],
      colliderA: touch.names.colliderA,
      colliderB: touch.names.colliderB,
    });
  }
  for (const row of rowsOf(kernel, kernel.listTouches(link.touchesRead), TouchField.Count)) {
    link.touchesRead++;
    link.touches.push(touchOf(world, link, row, row[TouchField.Change], row[TouchField.Sensor]));
  }
}

/**
 * The pairs of bodies, or of a sensor and a body, that began or ceased to touch. They may touch at several shapes, so what
 * counts is how many touched before the tick and how many do now. A pair that did neither met and parted in between.
 */
function transitions(link: Link, kernel: Kernel, sensing: boolean, began: boolean): Touch[] {
  const pairs = new Map<string, { touch: Touch; net: number }>();
  for (const touch of link.touches) {
    if (touch.sensor >= 0 !== sensing) continue;
    const { serialA, serialB } = touch;
    const key = sensing || serialA < serialB ? `${serialA} ${serialB} ${touch.sensor}` : `${serialB} ${serialA} -1`;
    pairs.set(key, { touch, net: touch.change + (pairs.get(key)?.net ?? 0) });
  }
  const chosen: Touch[] = [];
  for (const { touch, net } of pairs.values()) {
    const present = link.serials[touch.a] === touch.serialA && link.serials[touch.b] === touch.serialB;
    const now = present ? kernel.countTouches(touch.a, touch.b, touch.sensor) : 0;
    if ((began ? now - net : now) === 0) chosen.push(touch);
  }
  return chosen;
}

export function events(world: Host, type: string): readonly object[] {
  const link = linkOf(world);
  const kernel = kernelFor(link);
  readJournal(world, link, kernel);
  if (type === "impact") return link.impacts.map((impact) => ({ ...impact }));
  if (!isRunning(world, "contacts") && type.startsWith("contact")) return [];
  const sensing = type === "enter" || type === "exit";
  return transitions(link, kernel, sensing, type === "enter" || type === "contactStart").map(({ names }) =>
    sensing ? { sensor: names.colliderA, body: names.b, collider: names.colliderB } : { ...names },
  );
}

/** This tick's impacts as one, without making an event of each. */
export function impactSummary(world: Host): { count: number; energyLost: number; strongest: number } {
  const kernel = kernelOf(world);
  const count = kernel.sumImpacts();
  const record = recordOf(kernel);
  return { count, energyLost: record[SummaryField.EnergyLost], strongest: record[SummaryField.Strongest] };
}

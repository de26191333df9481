// Turns the kernel's journal into events, when someone asks for them.
import type { Host } from "../../api/host.ts";
import type { Kernel } from "../generated/bindings.ts";
import { kernelFor } from "../instance.ts";
import { kernelOf, type Link, linkOf, type Touch } from "./link.ts";

export const EVENT_TYPES = ["contactStart", "impact", "contactEnd", "enter", "exit"];

export function beginTick(world: Host): void {
  const link = linkOf(world);
  link.impacts.length = link.touches.length = link.touchesRead = 0;
  kernelFor(link).beginTick();
}

export function readJournal(world: Host, link: Link, kernel: Kernel): void {
  const nameOf = (e: number) => world.nameOfSerial(e, link.serials[e]);
  function touch(a: number, b: number, change: number, sensing: boolean): Touch {
    const [serialA, serialB] = [link.serials[a], link.serials[b]];
    const made = { a, b, serialA, serialB, nameA: nameOf(a), nameB: nameOf(b), change, sensing };
    link.touches.push(made);
    return made;
  }
  linkOf(world).callbacks.onImpact = (
    first,
    second,
    speed,
    impulse,
    energyLost,
    x,
    y,
    normalX,
    normalY,
    restitution,
    friction,
  ) => {
    const { nameA: a, nameB: b } = touch(first, second, 0, false);
    link.impacts.push({ a, b, speed, impulse, energyLost, x, y, normalX, normalY, restitution, friction });
  };
  linkOf(world).callbacks.onTouch = (a, b, change, sensor) => {
    link.touchesRead++;
    if (sensor === b) touch(b, a, change, true);
    else touch(a, b, change, sensor === a);
  };
  kernel.readJournal(link.impacts.length, link.touchesRead);
}

/**
 * The pairs of bodies that began or ceased to touch. Bodies may touch at several shapes, so what counts is how many
 * touched before the tick and how many do now. A pair that did neither met and parted in between.
 */
function transitions(link: Link, kernel: Kernel, sensing: boolean, began: boolean): Touch[] {
  const pairs = new Map<string, { touch: Touch; net: number }>();
  for (const touch of link.touches) {
    if (touch.sensing !== sensing) continue;
    const { serialA, serialB } = touch;
    const key = sensing || serialA < serialB ? `${serialA} ${serialB}` : `${serialB} ${serialA}`;
    pairs.set(key, { touch, net: touch.change + (pairs.get(key)?.net ?? 0) });
  }
  const chosen: Touch[] = [];
  for (const { touch, net } of pairs.values()) {
    const present = link.serials[touch.a] === touch.serialA && link.serials[touch.b] === touch.serialB;
    const now = present ? kernel.countTouches(touch.a, touch.b, sensing) : 0;
    if ((began ? now - net : now) === 0) chosen.push(touch);
  }
  return chosen;
}

export function events(world: Host, type: string): readonly object[] {
  const link = linkOf(world);
  const kernel = kernelFor(link);
  readJournal(world, link, kernel);
  if (type === "impact") return link.impacts.map((impact) => ({ ...impact }));
  if (!world.isRunning("contacts") && type.startsWith("contact")) return [];
  const sensing = type === "enter" || type === "exit";
  return transitions(link, kernel, sensing, type === "enter" || type === "contactStart").map(({ nameA, nameB }) =>
    sensing ? { sensor: nameA, body: nameB } : { a: nameA, b: nameB },
  );
}

/** This tick's impacts as one, without making an event of each. */
export function impactSummary(world: Host): { count: number; energyLost: number; strongest: number } {
  let summary = { count: 0, energyLost: 0, strongest: 0 };
  linkOf(world).callbacks.onImpactSum = (count, energyLost, strongest) => {
    summary = { count, energyLost, strongest };
  };
  kernelOf(world).sumImpacts();
  return summary;
}

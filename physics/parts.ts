// Which parts each body has, and where they are.

import type { Host, Resource } from "../api/host.ts";
import { math } from "../api/math.ts";
import type { World } from "../api/world.ts";
import { Part, Position } from "../components/index.ts";

const NO_PARTS: readonly number[] = [];

const grownTo = (length: number) => (old: Int32Array) => {
  const grown = new Int32Array(length);
  grown.set(old);
  return grown;
};

/** Follows the edits, and is made anew after a restore. */
class PartIndex {
  readonly partsByBody = new Map<number, number[]>();
  readonly bodyByPart = new Map<number, number>();
  /** The same lists as chains, which a tick follows with fewer cache misses. Both are by entity, and 0 ends one. */
  first = new Int32Array(0);
  next = new Int32Array(0);
  /** The bodies with parts that `isFirstSinceEdit` has been asked about. */
  readonly seen = new Set<number>();
  #edits = -1;
  #writeVersion = -1;

  update(world: Host): this {
    const writeVersion = world.writeVersion(Part);
    if (writeVersion === this.#writeVersion && world.edits === this.#edits) return this;
    if (this.seen.size > 0) this.seen.clear();
    if (writeVersion !== this.#writeVersion) {
      this.partsByBody.clear();
      this.bodyByPart.clear();
      this.first.fill(0);
      this.#review(world, world.query(Part));
    } else if (this.bodyByPart.size + world.query(Part).length > 0) this.#review(world, world.editedSince(this.#edits));
    this.#edits = world.edits;
    this.#writeVersion = writeVersion;
    return this;
  }

  #review(world: Host, entities: ArrayLike<number>): void {
    for (let i = 0; i < entities.length; i++) {
      const e = entities[i];
      const before = this.bodyByPart.get(e) ?? -1;
      const body = world.has(e, Part) ? world.indexOf(world.read(Part).of[e] ?? "") : -1;
      if (body === before) continue;
      if (before >= 0) this.#unlink(e, before);
      if (body < 0) continue;
      if (this.first.length < world.extent)
        [this.first, this.next] = [this.first, this.next].map(grownTo(2 * world.extent));
      this.#link(e, body);
    }
  }

  /** Mends the link that leads to a place in a body's list. */
  #chain(body: number, parts: readonly number[], place: number): void {
    if (place === 0) this.first[body] = parts[0] ?? 0;
    else this.next[parts[place - 1]] = parts[place] ?? 0;
  }

  #link(part: number, body: number): void {
    const parts = this.partsByBody.get(body) ?? [];
    const place = parts.findLastIndex((other) => other < part) + 1;
    parts.splice(place, 0, part);
    this.#chain(body, parts, place);
    this.#chain(body, parts, place + 1);
    this.partsByBody.set(body, parts);
    this.bodyByPart.set(part, body);
  }

  #unlink(part: number, body: number): void {
    const parts = this.partsByBody.get(body) as number[];
    const place = parts.indexOf(part);
    parts.splice(place, 1);
    this.#chain(body, parts, place);
    if (parts.length === 0) this.partsByBody.delete(body);
    this.bodyByPart.delete(part);
  }
}

const partIndex: Resource<PartIndex> = { name: "parts", create: () => new PartIndex() };

const indexOf = (world: World): PartIndex => (world as Host).resource(partIndex).update(world as Host);

/** Ascending, and good until the next edit. A part need not have a collider. */
export function partsOf(world: World, body: number): readonly number[] {
  return indexOf(world).partsByBody.get(body) ?? NO_PARTS;
}

/** Only of the bodies that have any. */
export const partsByBody = (world: World): ReadonlyMap<number, readonly number[]> => indexOf(world).partsByBody;

/** The body that a part belongs to, or else the entity itself. */
export function bodyOf(world: World, e: number): number {
  return indexOf(world).bodyByPart.get(e) ?? e;
}

/** Lets work on a whole body be done once when many of its parts arrive together. */
export function isFirstSinceEdit(world: World, body: number): boolean {
  const { partsByBody, seen } = indexOf(world);
  if (seen.has(body)) return false;
  if (partsByBody.has(body)) seen.add(body);
  return true;
}

/** Scratch for the rows that a call has moved. */
let movedParts = new Int32Array(0);

/** Writes the Position of the parts of the first `count` bodies. With `only`, of that one alone. */
export function placeParts(world: Host, bodies: ArrayLike<number>, count = bodies.length, only = 0): void {
  const { partsByBody, bodyByPart, first, next } = indexOf(world);
  if (partsByBody.size === 0) return;
  if (movedParts.length < bodyByPart.size) movedParts = new Int32Array(2 * bodyByPart.size);
  const { x: offsetX, y: offsetY, angle: offsetAngle } = world.read(Part);
  const { x, y, angle } = world.read(Position);
  const moved = movedParts;
  let movedCount = 0;
  for (let at = 0; at < count; at++) {
    const body = bodies[at];
    if (body >= first.length || first[body] === 0) continue;
    const bodyX = x[body];
    const bodyY = y[body];
    const bodyAngle = angle[body];
    // The rotation costs more than the rest, and a part at the body's origin needs none.
    let cos = 0;
    let sin = 0;
    for (let e = only || first[body]; e !== 0; e = only ? 0 : next[e]) {
      if (cos === 0 && sin === 0 && (offsetX[e] !== 0 || offsetY[e] !== 0)) {
        cos = math.cos(bodyAngle);
        sin = math.sin(bodyAngle);
      }
      const newX = bodyX + (cos * offsetX[e] - sin * offsetY[e]);
      const newY = bodyY + (sin * offsetX[e] + cos * offsetY[e]);
      const newAngle = bodyAngle + offsetAngle[e];
      if (newX === x[e] && newY === y[e] && newAngle === angle[e]) continue;
      x[e] = newX;
      y[e] = newY;
      angle[e] = newAngle;
      moved[movedCount++] = e;
    }
  }
  world.markWritten(Position, moved, movedCount);
}

/** Places a part, or all the parts of a body. */
export function placeAfterEdit(world: Host, e: number): void {
  const body = bodyOf(world, e);
  if (body !== e || partsOf(world, e).length > 0) placeParts(world, [body], 1, body === e ? 0 : e);
}

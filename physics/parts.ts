// Which parts each body has, and where they are.

import type { Host, Resource } from "../api/host.ts";
import { math } from "../api/math.ts";
import type { World } from "../api/world.ts";
import { Part, Position } from "../components/index.ts";

const NO_PARTS: readonly number[] = [];

/** Follows the edits, and is made anew after a restore. */
class PartIndex {
  readonly partsByBody = new Map<number, number[]>();
  readonly bodyByPart = new Map<number, number>();
  /** The bodies with parts that `isFirstSinceEdit` has been asked about. */
  readonly seen = new Set<number>();
  private edits = -1;
  private writeVersion = -1;

  update(world: Host): this {
    const writeVersion = world.writeVersion(Part);
    if (writeVersion === this.writeVersion && world.edits === this.edits) return this;
    if (this.seen.size > 0) this.seen.clear();
    if (writeVersion !== this.writeVersion) {
      this.partsByBody.clear();
      this.bodyByPart.clear();
      this.review(world, world.query(Part));
    } else if (this.bodyByPart.size + world.query(Part).length > 0) this.review(world, world.editedSince(this.edits));
    this.edits = world.edits;
    this.writeVersion = writeVersion;
    return this;
  }

  private review(world: Host, entities: ArrayLike<number>): void {
    for (let i = 0; i < entities.length; i++) {
      const e = entities[i];
      const before = this.bodyByPart.get(e) ?? -1;
      const body = world.has(e, Part) ? world.indexOf(world.read(Part).of[e] ?? "") : -1;
      if (body === before) continue;
      if (before >= 0) this.unlink(e, before);
      if (body >= 0) this.link(e, body);
    }
  }

  private link(part: number, body: number): void {
    const parts = this.partsByBody.get(body) ?? [];
    parts.splice(parts.findLastIndex((other) => other < part) + 1, 0, part);
    this.partsByBody.set(body, parts);
    this.bodyByPart.set(part, body);
  }

  private unlink(part: number, body: number): void {
    const parts = this.partsByBody.get(body) as number[];
    parts.splice(parts.indexOf(part), 1);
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
let movedParts = new Int32Array(64);
let movedCount = 0;

function place(world: Host, body: number, parts: readonly number[]): void {
  const offset = world.read(Part);
  const position = world.read(Position);
  const cos = math.cos(position.angle[body]);
  const sin = math.sin(position.angle[body]);
  for (let i = 0; i < parts.length; i++) {
    const e = parts[i];
    const x = position.x[body] + (cos * offset.x[e] - sin * offset.y[e]);
    const y = position.y[body] + (sin * offset.x[e] + cos * offset.y[e]);
    const angle = position.angle[body] + offset.angle[e];
    if (x === position.x[e] && y === position.y[e] && angle === position.angle[e]) continue;
    position.x[e] = x;
    position.y[e] = y;
    position.angle[e] = angle;
    if (movedCount === movedParts.length) {
      const full = movedParts;
      movedParts = new Int32Array(2 * movedCount);
      movedParts.set(full);
    }
    movedParts[movedCount++] = e;
  }
}

function reportMoves(world: Host): void {
  world.markWritten(Position, movedParts, movedCount);
  movedCount = 0;
}

/** Writes the Position of every part from its body's, or only of the parts of the first `count` of these bodies. */
export function placeParts(world: Host, bodies?: ArrayLike<number>, count = bodies?.length ?? 0): void {
  const { partsByBody } = indexOf(world);
  if (partsByBody.size === 0) return;
  if (!bodies) for (const [body, parts] of partsByBody) place(world, body, parts);
  for (let i = 0; bodies && i < count; i++) {
    const parts = partsByBody.get(bodies[i]);
    if (parts) place(world, bodies[i], parts);
  }
  reportMoves(world);
}

/** Places a part, or all the parts of a body. */
export function placeAfterEdit(world: Host, e: number): void {
  const body = bodyOf(world, e);
  const parts = body === e ? partsOf(world, body) : [e];
  if (parts.length === 0) return;
  place(world, body, parts);
  reportMoves(world);
}

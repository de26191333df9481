// Keeps a world's query store in step with its columns. It catches up at the first query after a change, at the cost of
// the rows that were written. It is made at the first query of all, and is in no snapshot.

import type { Host, Resource } from "../../api/host.ts";
import { math } from "../../api/math.ts";
import { Collider, Part, Position } from "../../components/index.ts";
import type { Component } from "../../components/schema.ts";
import { release } from "../instance.ts";
import { bodyOf, partsByBody } from "../parts.ts";
import { CIRCLE, geometryOf } from "../shapes.ts";
import { Channel } from "./channel.ts";

const NO_ROWS: ArrayLike<number> = new Int32Array(0);
const DISC = [[[0, 0]]] as const;

/** Follows the writes to one component. */
class Watcher {
  readonly #component: Component;
  /** Negative when the next look must take in every row. */
  #version = -1;

  constructor(component: Component) {
    this.#component = component;
  }

  isCurrent(world: Host): boolean {
    return world.changeVersion(this.#component) === this.#version;
  }

  /** The rows that may have changed since the last call. Undefined stands for all. */
  takeChanges(world: Host): ArrayLike<number> | undefined {
    if (this.isCurrent(world)) return NO_ROWS;
    const rows = this.#version < 0 ? undefined : world.writtenSince(this.#component, this.#version);
    // A system that holds the columns may write to them again, with no sign of it.
    this.#version = world.isLent(this.#component) ? -1 : world.changeVersion(this.#component);
    return rows;
  }
}

/** What the kernel was last told of an entity, as offsets in its row of `Store.shapes`. A key of 0 is no collider. */
const [KEY, BODY, LAYER, SENSOR, SHAPE_STRIDE] = [0, 1, 2, 3, 4];

function widened(rows: Float64Array, length: number, blank: number): Float64Array {
  const wider = new Float64Array(length).fill(blank);
  wider.set(rows);
  return wider;
}

class Store {
  readonly channel = new Channel();
  isUpdating = false;
  readonly #positions = new Watcher(Position);
  readonly #colliders = new Watcher(Collider);
  readonly #parts = new Watcher(Part);
  /** The highest extent so far. A restore may lower the world's. */
  #extent = 0;
  #shapes: Float64Array = new Float64Array(0);
  /** The x, y and angle of each entity when it was last looked at. */
  #poses: Float64Array = new Float64Array(0);

  update(world: Host): void {
    if (this.#positions.isCurrent(world) && this.#colliders.isCurrent(world) && this.#parts.isCurrent(world)) return;
    this.isUpdating = true;
    this.#extent = Math.max(this.#extent, world.extent);
    if (this.#poses.length < 3 * this.#extent) {
      const capacity = this.#extent + (this.#extent >> 2);
      this.#shapes = widened(this.#shapes, SHAPE_STRIDE * capacity, 0);
      this.#poses = widened(this.#poses, 3 * capacity, Number.NaN);
    }
    this.#describe(world, this.#colliders.takeChanges(world));
    this.#describe(world, this.#parts.takeChanges(world));
    this.#move(world, this.#positions.takeChanges(world));
    this.isUpdating = false;
  }

  #describe(world: Host, rows: ArrayLike<number> | undefined): void {
    const channel = this.channel;
    const shapes = this.#shapes;
    const extent = this.#extent;
    const [collider, position] = [world.read(Collider), world.read(Position)];
    for (let i = 0; i < (rows?.length ?? extent); i++) {
      const e = rows ? rows[i] : i;
      if (e >= extent) continue;
      const at = SHAPE_STRIDE * e;
      const collides = e < world.extent && world.has(e, Collider);
      const geometry = collides && collider.shape[e] !== CIRCLE ? geometryOf(world, e, collider) : undefined;
      const key = geometry?.key ?? (collides && collider.radius[e] > 0 ? collider.radius[e] : 0);
      const isNew = key !== shapes[at + KEY];
      if (isNew && geometry) channel.setGeometry(e, geometry);
      else if (isNew) channel.setShape(e, key > 0 ? DISC : [], key);
      shapes[at + KEY] = key;
      if (key === 0) continue;

      const [body, layer, sensor] = [bodyOf(world, e), collider.layer[e] | 0, collider.sensor[e]];
      const hasNewBody = isNew || body !== shapes[at + BODY];
      if (hasNewBody || layer !== shapes[at + LAYER] || sensor !== shapes[at + SENSOR]) {
        channel.setFilter(e, body, layer, sensor);
        shapes[at + BODY] = body;
        shapes[at + LAYER] = layer;
        shapes[at + SENSOR] = sensor;
      }
      if (body !== e) this.#poseParts(world, body, [e]);
      else if (hasNewBody) channel.setPose(e, position.x[e], position.y[e], position.angle[e]);
    }
  }

  #move(world: Host, rows: ArrayLike<number> | undefined): void {
    const channel = this.channel;
    const shapes = this.#shapes;
    const poses = this.#poses;
    const { extent } = world;
    const { x, y, angle } = world.read(Position);
    const compounds = partsByBody(world);
    const count = rows?.length ?? extent;
    for (let i = 0; i < count; i++) {
      const e = rows ? rows[i] : i;
      if (e >= extent || (poses[3 * e] === x[e] && poses[3 * e + 1] === y[e] && poses[3 * e + 2] === angle[e]))
        continue;
      poses[3 * e] = x[e];
      poses[3 * e + 1] = y[e];
      poses[3 * e + 2] = angle[e];
      const at = SHAPE_STRIDE * e;
      if (shapes[at + KEY] !== 0 && shapes[at + BODY] === e) channel.setPose(e, x[e], y[e], angle[e]);
      const parts = compounds.size > 0 ? compounds.get(e) : undefined;
      if (parts) this.#poseParts(world, e, parts);
    }
  }

  /** From the body, since a part's own Position lags behind a write to the body's columns. */
  #poseParts(world: Host, body: number, parts: readonly number[]): void {
    const { x, y, angle } = world.read(Position);
    const offset = world.read(Part);
    const cos = math.cos(angle[body]);
    const sin = math.sin(angle[body]);
    for (const e of parts) {
      if (this.#shapes[SHAPE_STRIDE * e + KEY] === 0) continue;
      const partX = x[body] + (cos * offset.x[e] - sin * offset.y[e]);
      const partY = y[body] + (sin * offset.x[e] + cos * offset.y[e]);
      this.channel.setPose(e, partX, partY, angle[body] + offset.angle[e]);
    }
  }
}

/** A restore reports the rows that it changes, so the store outlasts it. */
const queryStore: Resource<{ store: Store }> = {
  name: "queries",
  create: (_, previous) => previous ?? { store: new Store() },
};

/** The channel to the world's store, with all changes so far among its commands. */
export function channelOf(world: Host): Channel {
  const holder = world.resource(queryStore);
  // All that a failed memory or a half-made update has lost can be had from the columns again.
  if (holder.store.isUpdating || holder.store.channel.memory.failure) {
    release(holder.store.channel.memory);
    holder.store = new Store();
  }
  holder.store.update(world);
  return holder.store.channel;
}

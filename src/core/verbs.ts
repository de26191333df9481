// The world that systems get: the entities' half, and the physics verbs, which are checked and passed to the engine.
import type { Host } from "../../api/host.ts";
import type { Explosion, PoseInput, QueryFilter } from "../../api/world.ts";
import type { Point, PointInput } from "../../components/schema.ts";
import { Fault, published, publishing, show } from "../scene/fault.ts";
import { readNumber } from "../scene/values.ts";
import {
  argument,
  colliderArgument,
  explosionArgument,
  filterArgument,
  pointArgument,
  poseArgument,
  pushOptions,
} from "./arguments.ts";
import { baseOf } from "./references.ts";
import { EntityWorld } from "./world.ts";

const noPosition = (name: string) => published(new Fault(`${show(name)} has no position`));

export class CoreWorld extends EntityWorld implements Host {
  /** A world keeps its engine for good. */
  private readonly verbs = this.state.reader.catalog.engine.verbs;
  private readonly position = this.state.reader.catalog.components.need("position").layout;

  private needBody(name: string): void {
    if (!this.state.store.table(this.position).has(this.need(name))) throw noPosition(name);
  }

  body(name: string) {
    this.needBody(name);
    return this.verbs.body(this, name);
  }

  poseAt(name: string, fraction: number) {
    this.needBody(name);
    // A game loop's remainder strays a little outside the tick.
    return this.verbs.poseAt(this, name, Math.max(0, Math.min(1, argument("fraction", readNumber, fraction))));
  }

  massOf(name: string) {
    this.needBody(name);
    return this.verbs.massOf(this, name);
  }

  joint(name: string) {
    this.need(name);
    const joint = this.verbs.joint(this, name);
    if (!joint) throw published(new Fault(`${show(name)} is not a joint`));
    return joint;
  }

  contacts(name?: string) {
    if (name !== undefined) this.need(name);
    return this.verbs.contacts(this, name);
  }

  contactColumns() {
    return this.verbs.contactColumns(this);
  }

  awakeColumns() {
    return this.verbs.awakeColumns(this);
  }

  activeBodies() {
    return this.verbs.activeBodies(this);
  }

  asleep(name: string) {
    this.need(name);
    return this.verbs.asleep(this, name);
  }

  queryPoint(point: PointInput, filter?: QueryFilter) {
    return this.verbs.queryPoint(this, pointArgument("point", point), filterArgument(filter));
  }

  queryBox(corner: PointInput, opposite: PointInput, filter?: QueryFilter) {
    return this.verbs.queryBox(
      this,
      pointArgument("corner", corner),
      pointArgument("opposite", opposite),
      filterArgument(filter),
    );
  }

  raycast(from: PointInput, to: PointInput, filter?: QueryFilter) {
    return this.verbs.raycast(this, pointArgument("from", from), pointArgument("to", to), filterArgument(filter));
  }

  raycastAll(from: PointInput, to: PointInput, filter?: QueryFilter) {
    return this.verbs.raycastAll(this, pointArgument("from", from), pointArgument("to", to), filterArgument(filter));
  }

  queryShape(collider: unknown, pose: PoseInput, filter?: QueryFilter) {
    const values = colliderArgument(this.state.reader, collider, false);
    return this.verbs.queryShape(this, values as never, poseArgument("pose", pose), filterArgument(filter));
  }

  shapecast(collider: unknown, from: PoseInput, to: PointInput, filter?: QueryFilter) {
    const values = colliderArgument(this.state.reader, collider, true);
    return this.verbs.shapecast(
      this,
      values as never,
      poseArgument("from", from),
      pointArgument("to", to),
      filterArgument(filter),
    );
  }

  applyImpulse(name: string, impulse: PointInput, options?: unknown) {
    this.push("applyImpulse", name, pointArgument("impulse", impulse), options);
  }

  applyForce(name: string, force: PointInput, options?: unknown) {
    this.push("applyForce", name, pointArgument("force", force), options);
  }

  private push(verb: "applyImpulse" | "applyForce", name: string, vector: Point, options: unknown): void {
    const { state } = this;
    this.checkWritable(verb);
    const at = options === undefined ? undefined : pushOptions(options).at;
    if (state.pendingSpawns.has(name)) {
      if (!baseOf(state, name)(this.position)) throw noPosition(name);
      const kept: Point = [vector[0], vector[1]];
      state.pendingPushes.push(() => this.exists(name) && this.verbs[verb](this, name, kept, at));
    } else {
      this.needBody(name);
      this.verbs[verb](this, name, vector, at);
    }
    state.revision++;
  }

  explode(center: PointInput, explosion: Explosion) {
    this.checkWritable("explode");
    this.verbs.explode(this, pointArgument("center", center), explosionArgument(explosion));
    this.state.revision++;
  }

  private checkWritable(verb: string): void {
    if (this.state.readOnly) publishing(() => this.state.checkWritable(verb));
  }
}

// Shows the world between two ticks, so that motion is smooth on any screen and in slow motion.

import type { Host } from "../../api/host.ts";
import { Position } from "../../components/position.ts";
import type { Columns, Component } from "../../components/schema.ts";

/** Over a longer gap a straight line would cut the corners of the path. */
const MAX_TICKS = 3;

type Poses = Columns<(typeof Position)["fields"]>;

const posesFor = (size: number) => ({
  x: new Float64Array(size),
  y: new Float64Array(size),
  angle: new Float64Array(size),
});

class Sighting {
  tick = Number.NaN;
  edits = 0;
  extent = 0;
  poses = posesFor(0);

  take(world: Host): void {
    const { extent } = world;
    if (this.poses.x.length < extent) this.poses = posesFor(2 * extent);
    const live = world.read(Position);
    for (const field of ["x", "y", "angle"] as const) this.poses[field].set(live[field].subarray(0, extent));
    this.tick = world.tick;
    this.edits = world.edits;
    this.extent = extent;
  }
}

/** The world with other poses. The real columns are never touched, so drawing cannot disturb the run. */
function withPoses(world: Host, poses: Poses): Host {
  const read = (component: Component) => (component === Position ? poses : world.read(component));
  const poseOf = (name: string) => {
    const e = world.indexOf(name);
    return { x: poses.x[e], y: poses.y[e], angle: poses.angle[e] };
  };
  const own = { read, columns: read, body: (name: string) => ({ ...world.body(name), ...poseOf(name) }) };
  const bound = new Map<PropertyKey, unknown>(Object.entries(own));
  return new Proxy(world, {
    get(_, key) {
      const value = bound.get(key) ?? Reflect.get(world, key);
      if (typeof value === "function" && !bound.has(key)) bound.set(key, value.bind(world));
      return bound.get(key) ?? value;
    },
  });
}

export class Blend {
  private world: Host | undefined;
  private earlier = new Sighting();
  private latest = new Sighting();
  private poses = posesFor(0);

  /** The world as it was `fraction` of the way through its last tick. Call it on every frame. */
  at(world: Host, fraction: number): Host {
    if (world !== this.world) this.earlier.tick = this.latest.tick = Number.NaN;
    this.world = world;
    if (world.tick !== this.latest.tick) [this.earlier, this.latest] = [this.latest, this.earlier];
    this.latest.take(world);

    const { earlier } = this;
    const gap = world.tick - earlier.tick;
    if (!(fraction < 1 && gap >= 1 && gap <= MAX_TICKS)) return world;
    const back = (1 - Math.max(0, fraction)) / gap;
    const { extent, editedAt } = world;
    if (this.poses.x.length < extent) this.poses = posesFor(2 * extent);
    const { x, y, angle } = this.poses;
    const { x: x0, y: y0, angle: angle0 } = earlier.poses;
    const { x: x1, y: y1, angle: angle1 } = this.latest.poses;
    for (let e = 0; e < extent; e++) {
      // What was spawned or put somewhere did not travel there.
      const travelled = e < earlier.extent && editedAt[e] <= earlier.edits;
      x[e] = travelled ? x1[e] + (x0[e] - x1[e]) * back : x1[e];
      y[e] = travelled ? y1[e] + (y0[e] - y1[e]) * back : y1[e];
      angle[e] = travelled ? angle1[e] + (angle0[e] - angle1[e]) * back : angle1[e];
    }
    return withPoses(world, this.poses);
  }
}

// Measures the kinetic and potential energy of a world.

import type { Host } from "../../api/host.ts";
import type { Point } from "../../components/schema.ts";
import { placer } from "../../systems/render/outline.ts";
import { type Inspector, inspect } from "../core/inspect.ts";
import { Collider, Mass, Part, Position, type Simulation, Velocity } from "../index.ts";
import { springEnergy } from "./spring-energy.ts";

export interface Energy {
  readonly kinetic: number;
  /** Of gravity, counted from the world's origin, and of springs and sprung joints. */
  readonly potential: number;
  readonly total: number;
}

/** Arrays hold three numbers for each entity index: x, y and the angular one. */
export class EnergyMeter {
  private readonly inspector: Inspector;
  private readonly world: Host;
  /** The centre of mass in the entity's frame, and the inertia. */
  private shapes = new Float64Array(0);
  private shapesAsOf = "";

  constructor(sim: Simulation) {
    this.inspector = inspect(sim);
    this.world = this.inspector.world;
  }

  read(): Energy {
    const { world } = this;
    const shapes = this.currentShapes();
    const [gravityX, gravityY] = this.gravity();
    const { kg, gravityScale, fixedRotation } = world.read(Mass);
    const { x, y, spin } = world.read(Velocity);
    const position = world.read(Position);
    const bodies = world.query(Mass);
    let kinetic = 0;
    let potential = springEnergy(world, (e, turning) => {
      if (e < 0 || !world.has(e, Mass)) return Infinity;
      return turning ? (!fixedRotation[e] && shapes[3 * e + 2]) || Infinity : kg[e];
    });
    for (let i = 0; i < bodies.length; i++) {
      const e = bodies[i];
      const inertia = shapes[3 * e + 2];
      kinetic += 0.5 * (kg[e] * (x[e] * x[e] + y[e] * y[e]) + inertia * spin[e] * spin[e]);
      const centreX = position.x[e] + offsetX(shapes, e, position.angle[e]);
      const centreY = position.y[e] + offsetY(shapes, e, position.angle[e]);
      potential -= kg[e] * gravityScale[e] * (gravityX * centreX + gravityY * centreY);
    }
    return { kinetic, potential, total: kinetic + potential };
  }

  /** Each dynamic body's centre of mass and angle. */
  places(): Float64Array {
    const shapes = this.currentShapes();
    const { x, y, angle } = this.world.read(Position);
    const places = new Float64Array(3 * this.world.extent);
    const bodies = this.world.query(Mass);
    for (let i = 0; i < bodies.length; i++) {
      const e = bodies[i];
      places[3 * e] = x[e] + offsetX(shapes, e, angle[e]);
      places[3 * e + 1] = y[e] + offsetY(shapes, e, angle[e]);
      places[3 * e + 2] = angle[e];
    }
    return places;
  }

  movesSince(places: Float64Array): Float64Array {
    const moves = this.places();
    for (let i = 0; i < moves.length; i++) moves[i] = i < places.length ? moves[i] - places[i] : 0;
    return moves;
  }

  weights(): Float64Array {
    const [x, y] = this.gravity();
    const { kg, gravityScale } = this.world.read(Mass);
    const weights = new Float64Array(3 * this.world.extent);
    const bodies = this.world.query(Mass);
    for (let i = 0; i < bodies.length; i++) {
      const e = bodies[i];
      weights[3 * e] = kg[e] * gravityScale[e] * x;
      weights[3 * e + 1] = kg[e] * gravityScale[e] * y;
    }
    return weights;
  }

  private gravity(): Point {
    const { x, y } = (this.world.isRunning("gravity") && this.world.settings("gravity")) || {};
    return [typeof x === "number" ? x : 0, typeof y === "number" ? y : 0];
  }

  private currentShapes(): Float64Array {
    const { world } = this;
    const asOf = `${this.inspector.revision} ${[Mass, Collider, Part].map((component) => world.writeVersion(component))}`;
    if (asOf === this.shapesAsOf) return this.shapes;
    this.shapesAsOf = asOf;
    this.shapes = new Float64Array(3 * world.extent);
    const { x, y, angle } = world.read(Position);
    for (const e of world.query(Mass)) {
      const { inertia, ...centre } = world.massOf(world.nameOf(e));
      this.shapes.set(placer({ x: 0, y: 0, angle: -angle[e] })([centre.x - x[e], centre.y - y[e]]), 3 * e);
      this.shapes[3 * e + 2] = Number.isFinite(inertia) ? inertia : 0;
    }
    return this.shapes;
  }
}

const isCentred = (shapes: Float64Array, e: number) => shapes[3 * e] === 0 && shapes[3 * e + 1] === 0;

const offsetX = (shapes: Float64Array, e: number, angle: number) =>
  isCentred(shapes, e) ? 0 : shapes[3 * e] * Math.cos(angle) - shapes[3 * e + 1] * Math.sin(angle);

const offsetY = (shapes: Float64Array, e: number, angle: number) =>
  isCentred(shapes, e) ? 0 : shapes[3 * e] * Math.sin(angle) + shapes[3 * e + 1] * Math.cos(angle);

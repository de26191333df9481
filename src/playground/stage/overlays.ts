// Velocities, forces, contacts and sleep, drawn over the scene.

import type { Pen } from "../../../api/pen.ts";
import type { World } from "../../../api/world.ts";
import { drawOutline } from "../../../systems/render/outline.ts";
import { BACKGROUND } from "../../../systems/render/palette.ts";
import { inspect } from "../../core/inspect.ts";
import { Collider, Force, Mass, Position, Velocity } from "../../index.ts";
import type { Session } from "../session.ts";

const VELOCITY = 0x6cb6f5;
const FORCE = 0xf5b85f;
const CONTACT = { stuck: 0x6fdc8c, rolling: 0x6cb6f5, sliding: 0xff7b72 };
/** A velocity arrow reaches to where the body would be after this long. */
const LOOK_AHEAD = 0.15;
/** The greatest force of late has an arrow this many pixels long. */
const LONGEST_FORCE = 56;

function drawArrow(pen: Pen, x: number, y: number, dx: number, dy: number, stroke: number): void {
  const length = Math.hypot(dx, dy);
  if (length < 2 * pen.pixel) return;
  const head = Math.min(0.5, (6 * pen.pixel) / length);
  const style = { stroke, width: 1.5 };
  pen.line(x, y, x + dx, y + dy, style);
  for (const side of [-0.5, 0.5]) {
    pen.line(x + dx, y + dy, x + dx - head * (dx + side * dy), y + dy - head * (dy - side * dx), style);
  }
}

function drawVelocities(world: World, pen: Pen): void {
  const { x, y } = world.read(Position);
  const velocity = world.read(Velocity);
  for (const e of world.query(Velocity)) {
    drawArrow(pen, x[e], y[e], velocity.x[e] * LOOK_AHEAD, velocity.y[e] * LOOK_AHEAD, VELOCITY);
  }
}

function drawContacts(world: World, pen: Pen): void {
  const contacts = world.contacts();
  const greatest = contacts.reduce((most, { normalForce }) => Math.max(most, normalForce), 0) || 1;
  for (const { x, y, normalX, normalY, normalForce, state } of contacts) {
    const reach = (4 + 14 * Math.sqrt(Math.max(0, normalForce) / greatest)) * pen.pixel;
    const [dx, dy] = [normalX * reach, normalY * reach];
    pen.line(x - dx, y - dy, x + dx, y + dy, { stroke: CONTACT[state], width: 1.5 });
    pen.disc(x, y, 2.5 * pen.pixel, CONTACT[state]);
  }
}

function drawSleepers(world: World, pen: Pen): void {
  for (const e of world.query(Mass, Collider)) {
    if (world.asleep(world.nameOf(e))) drawOutline(world, pen, e, { fill: BACKGROUND, opacity: 0.65 });
  }
}

/** Force is cleared once the bodies have moved, so it is copied just before they do. */
class Forces {
  private x = new Float64Array(0);
  private y = new Float64Array(0);
  private greatest = 0;
  readonly stop: () => void;

  constructor(app: Session) {
    const { world } = inspect(app.sim);
    let moving = false;
    this.stop = inspect(app.sim).probe(({ phase }, run) => {
      if (phase === "motion" && !moving) {
        this.x = world.read(Force).x.slice(0, world.extent);
        this.y = world.read(Force).y.slice(0, world.extent);
      }
      moving = phase === "motion";
      run();
    });
  }

  draw(world: World, pen: Pen): void {
    const { x, y } = world.read(Position);
    const bodies = Array.from(world.query(Mass)).filter((e) => e < this.x.length);
    this.greatest = bodies.reduce((most, e) => Math.max(most, Math.hypot(this.x[e], this.y[e])), 0.99 * this.greatest);
    const scale = (LONGEST_FORCE * pen.pixel) / (this.greatest || 1);
    for (const e of bodies) drawArrow(pen, x[e], y[e], this.x[e] * scale, this.y[e] * scale, FORCE);
  }
}

export function installOverlays(app: Session): void {
  const { shown } = app;
  let forces: Forces | undefined;
  const forget = () => {
    forces?.stop();
    forces = undefined;
  };
  app.on("restarted", forget);
  app.on("draw", (pen) => {
    const world = app.drawn;
    if (shown.sleep) drawSleepers(world, pen);
    if (shown.contacts) drawContacts(world, pen);
    if (shown.velocity) drawVelocities(world, pen);
    if (!shown.force) return forget();
    forces ??= new Forces(app);
    forces.draw(world, pen);
  });
}

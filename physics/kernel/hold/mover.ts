// A body as the solvers see it: a velocity to correct, and a displacement from the body's own pose.
import { Body, bodies } from "../state/body.ts";
import { clear, LIST, List } from "../world/list.ts";

@unmanaged
export class Mover {
  vx: f64;
  vy: f64;
  dx: f64;
  dy: f64;
  spin: f64;
  turn: f64;
  invMass: f64;
  invInertia: f64;
  /** The velocity at the end of the substep before. */
  lastVx: f64;
  lastVy: f64;
  lastSpin: f64;
  body: i32;
  /** The colours of its contacts so far, or the first row that acts on it. */
  mark: i32;
  /** The body's own, kept at hand. */
  size: f64;
  swing: f64;
  load: i32;

  // Each x with its y, as a vector.
  @inline get velocity(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Mover>("vx"));
  }
  @inline set velocity(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Mover>("vx"));
  }
  @inline get shift(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Mover>("dx"));
  }
  @inline set shift(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Mover>("dx"));
  }
  @inline get lastVelocity(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Mover>("lastVx"));
  }
  @inline set lastVelocity(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Mover>("lastVx"));
  }
}

/** The first stands for every static body. */
export const movers = changetype<List<Mover>>(memory.data(LIST));

export function beginMovers(): void {
  movers.reserve(bodies.length + 1);
  movers.length = 0;
  clear<Mover>(movers.push());
  movers.at(0).size = Infinity;
}

export function addMover(body: Body): Mover {
  body.mover = movers.length;
  const mover = movers.push();
  mover.vx = mover.lastVx = body.vx;
  mover.vy = mover.lastVy = body.vy;
  mover.spin = mover.lastSpin = body.spin;
  mover.dx = mover.dy = mover.turn = 0;
  mover.invMass = body.invMass;
  mover.invInertia = body.invInertia;
  mover.body = body.index;
  mover.size = body.size;
  mover.swing = body.swing;
  mover.mark = mover.load = 0;
  return mover;
}

export function moverOf(body: Body): Mover {
  return movers.at(body.mover);
}

export function bodyOfMover(index: i32): Body {
  return bodies.at(movers.at(index).body);
}

export function endMovers(): void {
  for (let index = 1; index < movers.length; index++) bodyOfMover(index).mover = 0;
  movers.length = 0;
}

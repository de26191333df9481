// A body as the solvers see it: a velocity to correct, and a displacement from the body's own pose.
import { manhattan } from "../vector.ts";
import { Body, bodies, KINEMATIC, MOVABLE } from "../world/body.ts";
import { isTracking } from "../world/changes.ts";
import { noteBody } from "../world/footprint.ts";
import { clear, LIST, List } from "../world/list.ts";
import { NONE } from "../world/world.ts";

@unmanaged
export class SolverBody {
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
  /** The body's own, kept at hand. */
  minExtent: f32;
  /** The sum, over what it touches, of the square of its share in their inverse mass. */
  sharing: f32;
  sweepRadius: f64;
  body: i32;
  /** A bit for each colour that its contacts have so far. */
  colours: i32;
  loadedContacts: u16;
  /** A contact pushed it earlier in the tick, and no longer does. */
  released: bool;
  crushed: bool;
  /** Its index among the joints' links, or NONE. */
  link: i32;
  /** The first row of an impact that acts on it. */
  firstRow: i32;
  stiffnessRate: f32;

  // Each x with its y, as a vector.
  @inline get velocity(): v128 {
    return v128.load(changetype<usize>(this), offsetof<SolverBody>("vx"));
  }
  @inline set velocity(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<SolverBody>("vx"));
  }
  @inline get shift(): v128 {
    return v128.load(changetype<usize>(this), offsetof<SolverBody>("dx"));
  }
  @inline set shift(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<SolverBody>("dx"));
  }
  @inline get lastVelocity(): v128 {
    return v128.load(changetype<usize>(this), offsetof<SolverBody>("lastVx"));
  }
  @inline set lastVelocity(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<SolverBody>("lastVx"));
  }

  /** The most at which any of it moves whatever pushes it. */
  get kinematicSpeed(): f64 {
    const turning = this.invInertia > 0 || this.spin === 0 ? 0 : abs(this.spin) * this.sweepRadius;
    return this.invMass > 0 ? turning : turning + manhattan(this.velocity);
  }

  // What it has gained since the last velocity was kept, in a substep or an impact.
  @inline get change(): v128 {
    return f64x2.sub(this.velocity, this.lastVelocity);
  }
  @inline get spinChange(): f64 {
    return this.spin - this.lastSpin;
  }
}

/** The first stands for every static body. */
export const solverBodies = changetype<List<SolverBody>>(memory.data(LIST));

/** Constraints hold their bodies' addresses, so the list must not move while they exist. */
export function beginSolverBodies(most: i32): void {
  solverBodies.reserve(most + 1);
  solverBodies.length = 1;
  clear<SolverBody>(solverBodies.at(0));
  solverBodies.at(0).minExtent = Infinity;
  solverBodies.at(0).sweepRadius = Infinity;
}

// @inline
export function loadSolverBody(index: i32, body: Body): SolverBody {
  assert(index > 0 && body.solverBody === 0, "a body has two solver bodies");
  assert(body.is(MOVABLE));
  const solverBody = solverBodies.at(index);
  body.solverBody = index;
  solverBody.velocity = body.velocity;
  solverBody.lastVelocity = body.velocity;
  solverBody.spin = solverBody.lastSpin = body.spin;
  solverBody.shift = f64x2.splat(0);
  solverBody.turn = 0;
  solverBody.invMass = body.invMass;
  solverBody.invInertia = body.invInertia;
  solverBody.body = body.index;
  solverBody.minExtent = <f32>body.minExtent;
  solverBody.sharing = 0;
  solverBody.sweepRadius = body.sweepRadius;
  solverBody.colours = 0;
  solverBody.loadedContacts = 0;
  solverBody.released = solverBody.crushed = false;
  solverBody.link = NONE;
  solverBody.stiffnessRate = 0;
  return solverBody;
}

export function addSolverBody(body: Body): SolverBody {
  assert(solverBodies.length < solverBodies.capacity, "the solver bodies would move");
  // An impact may take in a sleeper.
  if (isTracking && body.awakeIndex === NONE) noteBody(body.index);
  return loadSolverBody(solverBodies.length++, body);
}

/** A kinematic body gets one when it is first asked for. */
// @inline
export function solverBodyOf(body: Body): SolverBody {
  return body.solverBody === 0 && body.is(KINEMATIC) ? addSolverBody(body) : solverBodies.at(body.solverBody);
}

export function bodyAt(index: i32): Body {
  return bodies.at(solverBodies.at(index).body);
}

/** Makes the bodies forget the solver bodies from `first` on. */
export function releaseSolverBodies(first: i32): void {
  for (let index = first; index < solverBodies.length; index++) bodyAt(index).solverBody = 0;
}

export function endSolverBodies(): void {
  releaseSolverBodies(1);
  solverBodies.length = 0;
}

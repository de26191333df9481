// The resting-contact solver: one Gauss-Seidel pass over the contacts, two at a time, with no branch on the data.
// test/physics/kernel/scalar-solver.ts says the same in plain arithmetic, and must give the same bits.
import { DAMPING_RATIO, FACE_STIFFNESS, STIFFNESS } from "../tolerances.ts";
import { bytesOf, FaceLanes, Form } from "./lanes.ts";
import { Mover } from "./mover.ts";
import { add, atLeast, both, firsts, gather, mul, scatter, seconds, sub, within } from "./vector.ts";

export enum Pass {
  /** Applies the impulses that the last tick ended with. */
  WarmStart,
  /** Treats each contact as a stiff, heavily damped spring, which pushes overlap out. */
  Soft,
  /** After the move, takes back the speed that the pushing left. */
  Relax,
}

// The spring is stepped implicitly. Its phase is its angular frequency times the substep.
function phaseOf(form: Form): f64 {
  return 2 * Math.PI * (form === Form.Face ? FACE_STIFFNESS : STIFFNESS);
}

/** The share of an overlap that one substep pushes out. */
// @inline
function pushShareOf(form: Form): f64 {
  return phaseOf(form) / (2 * DAMPING_RATIO + phaseOf(form));
}

/** The share of its impulse that a contact gives up in one substep, which is what makes it soft. */
// @inline
function leakOf(form: Form): f64 {
  return 1 / (1 + phaseOf(form) * (2 * DAMPING_RATIO + phaseOf(form)));
}

/** Two points that act almost as one would have no unique share of the load. */
const LEAST_INDEPENDENCE: f64 = 1e-3;

const VELOCITY = offsetof<Mover>("vx");
const SHIFT = offsetof<Mover>("dx");
const SPIN = offsetof<Mover>("spin");
const TURN = offsetof<Mover>("turn");
const INV_MASS = offsetof<Mover>("invMass");
const INV_INERTIA = offsetof<Mover>("invInertia");

/** `rate` is substeps per second. */
export function solveLanes(from: usize, to: usize, form: Form, pass: Pass, rate: f64, rolling: bool): void {
  if (form === Form.Round) solveForm(from, to, Form.Round, pass, rate, rolling);
  if (form === Form.Point) solveForm(from, to, Form.Point, pass, rate, rolling);
  if (form === Form.Face) solveForm(from, to, Form.Face, pass, rate, rolling);
}

/**
 * Inlined with a constant form and pass, each of the nine loops keeps only the arithmetic that it needs. With an `else`
 * between the calls, the compiler would fold them back into one.
 */
// @inline
function solveForm(from: usize, to: usize, form: Form, pass: Pass, rate: f64, rolling: bool): void {
  if (pass === Pass.Soft) solveRun(from, to, form, Pass.Soft, both(rate), rolling);
  if (pass === Pass.Relax) solveRun(from, to, form, Pass.Relax, both(rate), rolling);
  if (pass === Pass.WarmStart) solveRun(from, to, form, Pass.WarmStart, both(rate), rolling);
}

// @inline
function solveRun(from: usize, to: usize, form: Form, pass: Pass, rate: v128, rolling: bool): void {
  for (let address = from; address < to; address += bytesOf(form)) {
    const lanes = changetype<FaceLanes>(address);
    if (pass !== Pass.Soft) measureGaps(lanes, form);
    solve(lanes, form, pass, rate, rolling);
  }
}

// @inline
function measureGaps(lanes: FaceLanes, form: Form): void {
  const shift0 = sub(v128.load(lanes.b0, SHIFT), v128.load(lanes.a0, SHIFT));
  const shift1 = sub(v128.load(lanes.b1, SHIFT), v128.load(lanes.a1, SHIFT));
  const opened = add(mul(firsts(shift0, shift1), lanes.nx), mul(seconds(shift0, shift1), lanes.ny));
  if (form === Form.Round) {
    lanes.gap = add(lanes.startGap, opened);
    return;
  }
  const turnA = gather(lanes.a0 + TURN, lanes.a1 + TURN);
  const turnB = gather(lanes.b0 + TURN, lanes.b1 + TURN);
  const bent = add(opened, sub(mul(lanes.bendA, mul(turnA, turnA)), mul(lanes.bendB, mul(turnB, turnB))));
  lanes.gap = add(lanes.startGap, atLever(bent, lanes.leverA, turnA, lanes.leverB, turnB));
  if (form !== Form.Face) return;
  lanes.secondGap = add(lanes.secondStartGap, atLever(bent, lanes.secondLeverA, turnA, lanes.secondLeverB, turnB));
}

/** The change of impulse that would satisfy one point by itself. A point still apart may close its gap. */
// @inline
function wanted(
  speed: v128,
  gap: v128,
  mass: v128,
  impulse: v128,
  limit: v128,
  form: Form,
  pass: Pass,
  rate: v128,
): v128 {
  const closing = mul(gap, rate);
  if (pass === Pass.Relax) return f64x2.neg(mul(mass, add(speed, atLeast(closing, both(0)))));
  const push = atLeast(atLeast(mul(closing, both(pushShareOf(form))), limit), closing);
  const rigid = mul(mass, add(speed, push));
  return sub(mul(both(leakOf(form)), sub(rigid, impulse)), rigid);
}

// @inline
function solve(lanes: FaceLanes, form: Form, pass: Pass, rate: v128, rolling: bool): void {
  const a0 = lanes.a0;
  const b0 = lanes.b0;
  const a1 = lanes.a1;
  const b1 = lanes.b1;
  const nx = lanes.nx;
  const ny = lanes.ny;
  const relative0 = sub(v128.load(b0, VELOCITY), v128.load(a0, VELOCITY));
  const relative1 = sub(v128.load(b1, VELOCITY), v128.load(a1, VELOCITY));
  const vx = firsts(relative0, relative1);
  const vy = seconds(relative0, relative1);
  const invInertiaA = gather(a0 + INV_INERTIA, a1 + INV_INERTIA);
  const invInertiaB = gather(b0 + INV_INERTIA, b1 + INV_INERTIA);
  let spinA = gather(a0 + SPIN, a1 + SPIN);
  let spinB = gather(b0 + SPIN, b1 + SPIN);

  // Along the normal.
  let push = lanes.impulse;
  let secondPush = form === Form.Face ? lanes.secondImpulse : both(0);
  let load = push;
  if (pass !== Pass.WarmStart) {
    const opening = add(mul(vx, nx), mul(vy, ny));
    const speed = form === Form.Round ? opening : atLever(opening, lanes.leverA, spinA, lanes.leverB, spinB);
    let step = wanted(speed, lanes.gap, lanes.mass, push, lanes.pushLimit, form, pass, rate);
    let secondLoad = both(0);
    if (form === Form.Face) {
      // Both points at once: the first as if neither could pull, then each in turn given the other. That is exact.
      const other = atLever(opening, lanes.secondLeverA, spinA, lanes.secondLeverB, spinB);
      const otherStep = wanted(other, lanes.secondGap, lanes.secondMass, secondPush, lanes.pushLimit, form, pass, rate);
      const relief = reliefOf(lanes.coupling, lanes.mass, pass);
      const otherRelief = reliefOf(lanes.coupling, lanes.secondMass, pass);
      const independence = atLeast(sub(both(1), mul(relief, otherRelief)), both(LEAST_INDEPENDENCE));
      const guess = atLeast(f64x2.div(sub(step, mul(relief, otherStep)), independence), f64x2.neg(push));
      secondLoad = atLeast(add(secondPush, sub(otherStep, mul(otherRelief, guess))), both(0));
      secondPush = sub(secondLoad, secondPush);
      lanes.secondImpulse = secondLoad;
      step = sub(step, mul(relief, secondPush));
    }
    load = atLeast(add(push, step), both(0));
    push = sub(load, push);
    lanes.impulse = load;
    if (form === Form.Face) load = add(load, secondLoad);
  }
  if (form !== Form.Round) {
    let torqueA = mul(lanes.leverA, push);
    let torqueB = mul(lanes.leverB, push);
    if (form === Form.Face) {
      torqueA = add(torqueA, mul(lanes.secondLeverA, secondPush));
      torqueB = add(torqueB, mul(lanes.secondLeverB, secondPush));
      push = add(push, secondPush);
    }
    spinA = sub(spinA, mul(invInertiaA, torqueA));
    spinB = add(spinB, mul(invInertiaB, torqueB));
  }

  // Along the tangent. Both points of a face lie on it, so one impulse serves them.
  let drag = lanes.grip;
  if (pass !== Pass.WarmStart) {
    const sliding = sub(sub(mul(vy, nx), mul(vx, ny)), lanes.surfaceSpeed);
    const slip = atLever(sliding, lanes.armA, spinA, lanes.armB, spinB);
    const grip = within(sub(drag, mul(lanes.gripMass, slip)), mul(lanes.friction, load));
    drag = sub(grip, drag);
    lanes.grip = grip;
  }
  spinA = sub(spinA, mul(invInertiaA, mul(lanes.armA, drag)));
  spinB = add(spinB, mul(invInertiaB, mul(lanes.armB, drag)));

  if (rolling) {
    let torque = lanes.roll;
    if (pass !== Pass.WarmStart) {
      const roll = within(sub(torque, mul(lanes.rollMass, sub(spinB, spinA))), mul(lanes.rollFriction, load));
      torque = sub(roll, torque);
      lanes.roll = roll;
    }
    spinA = sub(spinA, mul(invInertiaA, torque));
    spinB = add(spinB, mul(invInertiaB, torque));
  }

  const px = sub(mul(push, nx), mul(drag, ny));
  const py = add(mul(push, ny), mul(drag, nx));
  exchange(a0, b0, firsts(px, py));
  exchange(a1, b1, seconds(px, py));
  scatter(a0 + SPIN, a1 + SPIN, spinA);
  scatter(b0 + SPIN, b1 + SPIN, spinB);
}

/** Adds what the two bodies' turning contributes at a point. */
// @inline
function atLever(linear: v128, leverA: v128, turnA: v128, leverB: v128, turnB: v128): v128 {
  return add(linear, sub(mul(leverB, turnB), mul(leverA, turnA)));
}

/** How much less one point needs for each unit of impulse at the other. */
// @inline
function reliefOf(coupling: v128, mass: v128, pass: Pass): v128 {
  const rigid = mul(coupling, mass);
  return pass === Pass.Soft ? mul(rigid, both(1 - leakOf(Form.Face))) : rigid;
}

/** Gives an impulse (x, y) to b, and its opposite to a. */
// @inline
function exchange(a: usize, b: usize, impulse: v128): void {
  v128.store(a, sub(v128.load(a, VELOCITY), mul(impulse, v128.load64_splat(a, INV_MASS))), VELOCITY);
  v128.store(b, add(v128.load(b, VELOCITY), mul(impulse, v128.load64_splat(b, INV_MASS))), VELOCITY);
}

// The contact solver: one Gauss-Seidel pass over the contacts, two at a time, with no branch on the data. This is where
// normal impulses, friction and rolling friction are applied.
// test/physics/kernel/scalar-solver.ts says the same in plain arithmetic, and must give the same bits.
import { CONTACT_DAMPING_RATIO, CONTACT_PHASE, MIN_INDEPENDENCE } from "../tolerances.ts";
import { add, atLeast, both, firsts, gather, mul, negated, scatter, seconds, sub, within } from "../vector.ts";
import { Form } from "../world/contact.ts";
import { impulseScaleOf } from "./softness.ts";
import { SolverBody } from "./solver-body.ts";
import { bytesOf, WideFace } from "./wide.ts";

export enum Pass {
  /** Applies the impulses that the last tick ended with. */
  WarmStart,
  /** Treats each contact as a stiff, heavily damped spring, which pushes overlap out. */
  Soft,
  /** After the move, takes back the speed that the pushing left. */
  Relax,
  /** After the substeps, opens each contact at the speed that its separation stands for. */
  Restitution,
}

function impulseScale(): f64 {
  return impulseScaleOf(CONTACT_PHASE, CONTACT_DAMPING_RATIO);
}

const VELOCITY = offsetof<SolverBody>("vx");
const SHIFT = offsetof<SolverBody>("dx");
const SPIN = offsetof<SolverBody>("spin");
const TURN = offsetof<SolverBody>("turn");
const INV_MASS = offsetof<SolverBody>("invMass");
const INV_INERTIA = offsetof<SolverBody>("invInertia");

/** `rate` is substeps per second. */
export function solveContacts(from: usize, to: usize, form: Form, pass: Pass, rate: f64, rolling: bool): void {
  if (form === Form.Round) solveForm(from, to, Form.Round, pass, rate, rolling);
  if (form === Form.Point) solveForm(from, to, Form.Point, pass, rate, rolling);
  if (form === Form.Face) solveForm(from, to, Form.Face, pass, rate, rolling);
}

/**
 * Inlined with a constant form and pass, each of the nine loops keeps only the arithmetic that it needs. With an `else`
 * between the calls, the compiler would fold them back into one. Restitution is a relax pass that `rebounds`.
 */
// @inline
function solveForm(from: usize, to: usize, form: Form, pass: Pass, rate: f64, rolling: bool): void {
  if (pass === Pass.Soft) solveRun(from, to, form, Pass.Soft, both(rate), rolling, false);
  if (pass >= Pass.Relax) solveRun(from, to, form, Pass.Relax, both(rate), rolling, pass === Pass.Restitution);
  if (pass === Pass.WarmStart) solveRun(from, to, form, Pass.WarmStart, both(rate), rolling, false);
}

// @inline
function solveRun(from: usize, to: usize, form: Form, pass: Pass, rate: v128, rolling: bool, rebounds: bool): void {
  const minClosing = both(rebounds ? -Infinity : 0);
  for (let address = from; address < to; address += bytesOf(form)) {
    const wide = changetype<WideFace>(address);
    if (pass !== Pass.Soft && !rebounds) measureSeparations(wide, form);
    solve(wide, form, pass, rate, minClosing, rolling);
  }
}

// @inline
function measureSeparations(wide: WideFace, form: Form): void {
  const shift0 = sub(v128.load(wide.b0, SHIFT), v128.load(wide.a0, SHIFT));
  const shift1 = sub(v128.load(wide.b1, SHIFT), v128.load(wide.a1, SHIFT));
  const opened = add(mul(firsts(shift0, shift1), wide.nx), mul(seconds(shift0, shift1), wide.ny));
  if (form === Form.Round) {
    wide.separation = add(wide.startSeparation, opened);
    return;
  }
  const turnA = gather(wide.a0 + TURN, wide.a1 + TURN);
  const turnB = gather(wide.b0 + TURN, wide.b1 + TURN);
  const bent = add(opened, sub(mul(wide.bendA, mul(turnA, turnA)), mul(wide.bendB, mul(turnB, turnB))));
  wide.separation = add(wide.startSeparation, atLever(bent, wide.leverA, turnA, wide.leverB, turnB));
  if (form !== Form.Face) return;
  wide.secondSeparation = add(
    wide.secondStartSeparation,
    atLever(bent, wide.secondLeverA, turnA, wide.secondLeverB, turnB),
  );
}

/** The impulse that would satisfy one point by itself. A point still apart may close its separation. */
// @inline
function wanted(
  speed: v128,
  separation: v128,
  mass: v128,
  impulse: v128,
  wide: WideFace,
  pass: Pass,
  rate: v128,
  minClosing: v128,
): v128 {
  const closing = mul(separation, rate);
  const least = pass === Pass.Relax ? minClosing : atLeast(mul(separation, wide.biasRate), wide.minBias);
  const unmoved = sub(impulse, mul(mass, atLeast(least, closing)));
  return sub(softened(unmoved, pass), mul(softened(mass, pass), speed));
}

// @inline
function solve(wide: WideFace, form: Form, pass: Pass, rate: v128, minClosing: v128, rolling: bool): void {
  const a0 = wide.a0;
  const b0 = wide.b0;
  const a1 = wide.a1;
  const b1 = wide.b1;
  const nx = wide.nx;
  const ny = wide.ny;
  const relative0 = sub(v128.load(b0, VELOCITY), v128.load(a0, VELOCITY));
  const relative1 = sub(v128.load(b1, VELOCITY), v128.load(a1, VELOCITY));
  const vx = firsts(relative0, relative1);
  const vy = seconds(relative0, relative1);
  const invInertiaA = gather(a0 + INV_INERTIA, a1 + INV_INERTIA);
  const invInertiaB = gather(b0 + INV_INERTIA, b1 + INV_INERTIA);
  let spinA = gather(a0 + SPIN, a1 + SPIN);
  let spinB = gather(b0 + SPIN, b1 + SPIN);

  // Along the normal.
  let push = wide.normalImpulse;
  let secondPush = form === Form.Face ? wide.secondImpulse : both(0);
  let load = push;
  if (pass !== Pass.WarmStart) {
    const opening = add(add(mul(vx, nx), wide.curveSpeed), mul(vy, ny));
    const speed = form === Form.Round ? opening : atLever(opening, wide.leverA, spinA, wide.leverB, spinB);
    load = wanted(speed, wide.separation, wide.normalMass, push, wide, pass, rate, minClosing);
    let secondLoad = both(0);
    if (form === Form.Face) {
      // Both points at once: the first as if neither could pull, then each in turn given the other. That is exact.
      const other = atLever(opening, wide.secondLeverA, spinA, wide.secondLeverB, spinB);
      secondLoad = wanted(other, wide.secondSeparation, wide.secondMass, secondPush, wide, pass, rate, minClosing);
      const relief = mul(wide.coupling, softened(wide.normalMass, pass));
      const otherRelief = mul(wide.coupling, softened(wide.secondMass, pass));
      // Only a product is left to wait for the speeds, as the pass takes as long as its longest chain of steps.
      const gain = f64x2.div(both(1), atLeast(sub(both(1), mul(relief, otherRelief)), both(MIN_INDEPENDENCE)));
      // The first point's load if the second had none.
      const alone = add(load, mul(relief, secondPush));
      const eased = f64x2.pmin(mul(gain, sub(mul(relief, secondLoad), sub(alone, push))), push);
      secondLoad = atLeast(add(secondLoad, mul(otherRelief, eased)), both(0));
      secondPush = sub(secondLoad, secondPush);
      wide.secondImpulse = secondLoad;
      load = sub(alone, mul(relief, secondLoad));
    }
    load = atLeast(load, both(0));
    push = sub(load, push);
    wide.normalImpulse = load;
    if (form === Form.Face) load = add(load, secondLoad);
    if (pass === Pass.Relax) wide.totalImpulse = add(wide.totalImpulse, load);
  }
  if (form !== Form.Round) {
    let torqueA = mul(wide.leverA, push);
    let torqueB = mul(wide.leverB, push);
    if (form === Form.Face) {
      torqueA = add(torqueA, mul(wide.secondLeverA, secondPush));
      torqueB = add(torqueB, mul(wide.secondLeverB, secondPush));
      push = add(push, secondPush);
    }
    spinA = sub(spinA, mul(invInertiaA, torqueA));
    spinB = add(spinB, mul(invInertiaB, torqueB));
  }

  // Friction, along the tangent. Both points of a face lie on it, so one impulse serves them.
  let friction = wide.tangentImpulse;
  if (pass !== Pass.WarmStart) {
    const sliding = sub(sub(mul(vy, nx), mul(vx, ny)), wide.surfaceSpeed);
    const slip = atLever(sliding, wide.armA, spinA, wide.armB, spinB);
    const stuck = sub(friction, mul(wide.tangentMass, slip));
    const limited = f64x2.pmin(atLeast(stuck, mul(negated(wide.friction), load)), mul(wide.friction, load));
    friction = sub(limited, friction);
    wide.tangentImpulse = limited;
  }
  spinA = sub(spinA, mul(invInertiaA, mul(wide.armA, friction)));
  spinB = add(spinB, mul(invInertiaB, mul(wide.armB, friction)));

  if (rolling) {
    let torque = wide.rollingImpulse;
    if (pass !== Pass.WarmStart) {
      const roll = within(sub(torque, mul(wide.rollingMass, sub(spinB, spinA))), mul(wide.rollingFriction, load));
      torque = sub(roll, torque);
      wide.rollingImpulse = roll;
    }
    spinA = sub(spinA, mul(invInertiaA, torque));
    spinB = add(spinB, mul(invInertiaB, torque));
  }

  const px = sub(mul(push, nx), mul(friction, ny));
  const py = add(mul(push, ny), mul(friction, nx));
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

/** A soft contact gives up a share of its impulse. */
// @inline
function softened(rigid: v128, pass: Pass): v128 {
  return pass === Pass.Soft ? mul(rigid, both(1 - impulseScale())) : rigid;
}

/** Gives an impulse (x, y) to b, and its opposite to a. */
// @inline
function exchange(a: usize, b: usize, impulse: v128): void {
  v128.store(a, sub(v128.load(a, VELOCITY), mul(impulse, v128.load64_splat(a, INV_MASS))), VELOCITY);
  v128.store(b, add(v128.load(b, VELOCITY), mul(impulse, v128.load64_splat(b, INV_MASS))), VELOCITY);
}

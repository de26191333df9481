// The work that a contact's impulses do in a substep.
import { cross, dot, plus, sub } from "../vector.ts";
import { Form } from "../world/contact.ts";
import { SolverContact } from "./order.ts";
import { SolverBody } from "./solver-body.ts";
import { getLane, getPair, WideFace } from "./wide.ts";

/** Along the normal, and of friction. The speeds are this share of the way from the last velocities to the present ones. */
// @inline
export function workOf(entry: SolverContact, share: f64): v128 {
  const lane = <usize>entry.lane;
  const a = load<SolverBody>(lane, offsetof<WideFace>("a0"));
  const b = load<SolverBody>(lane, offsetof<WideFace>("b0"));
  const normal = getPair(lane, offsetof<WideFace>("nx"));
  const velocity = plus(sub(b.lastVelocity, a.lastVelocity), sub(b.change, a.change), share);
  const spins = plus(f64x2(-a.lastSpin, b.lastSpin), f64x2(-a.spinChange, b.spinChange), share);
  const opening = dot(velocity, normal);
  const turning = entry.form === Form.Round ? 0 : dot(spins, getPair(lane, offsetof<WideFace>("leverA")));
  let work = (opening + turning) * getLane(lane, offsetof<WideFace>("normalImpulse"));
  if (entry.form === Form.Face) {
    const second = opening + dot(spins, getPair(lane, offsetof<WideFace>("secondLeverA")));
    work += second * getLane(lane, offsetof<WideFace>("secondImpulse"));
  }
  const slip =
    cross(normal, velocity) +
    dot(spins, getPair(lane, offsetof<WideFace>("armA"))) -
    getLane(lane, offsetof<WideFace>("surfaceSpeed"));
  return f64x2(work, slip * getLane(lane, offsetof<WideFace>("tangentImpulse")));
}

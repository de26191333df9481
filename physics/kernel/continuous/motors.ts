// A motor's force is finite, so only a very strong one has much part in an impact itself. It acts for the rest of the tick, and
// may bring its body straight back. Such impacts collapse into a steady push.
import { JointRow } from "../joints/row.ts";
import { SolverJoint } from "../joints/solver-joint.ts";
import { ampleForce } from "../joints/stall.ts";
import { clamp, greater, lesser } from "../scalar.ts";
import { weightOf } from "../solver/island.ts";
import { bodyAt, solverBodies } from "../solver/solver-body.ts";
import { MAX_SUBSTEP_RATE, MIN_TIME_SHARE, MOTOR_TICKS } from "../tolerances.ts";
import { DYNAMIC } from "../world/body.ts";
import { LIST, List } from "../world/list.ts";
import { world } from "../world/world.ts";
import { addRow, aimAlong, rows, setImpulse } from "./rows.ts";
import { solveStage } from "./stage.ts";

@unmanaged
class Motor {
  /** As for the joint's other rows, it makes an angle a distance. */
  scale: f64;
  /** Its greatest force. */
  strength: f64;
  /** No more than takes it to its limit, against which it would only strain. */
  speed: f64;
  joint!: SolverJoint;
  /** Among the joint's rows, and among the impact's. */
  slot: i32;
  row: i32;
}

export const motors = changetype<List<Motor>>(memory.data(LIST));

/** Its row does nothing yet. The joint has been measured. */
export function addMotor(joint: SolverJoint, slot: i32, remaining: f64): void {
  const motor = motors.push();
  motor.joint = joint;
  motor.slot = slot;
  motor.row = rows.length;
  const source = joint.row(slot);
  motor.scale = joint.span / source.span;
  const rate = 1 / greater(remaining, MIN_TIME_SHARE * world.dt);
  const reached = clamp(source.position + source.motorSpeed / rate, source.lower, source.upper);
  motor.speed = clamp((reached - source.position) * rate, lesser(source.motorSpeed, 0), greater(source.motorSpeed, 0));
  motor.strength = source.maxMotorImpulse * world.tickRate;
  // Only the solver can tell how far beyond the stall load its contacts bear it.
  if (source.motorSpeed !== 0)
    motor.strength = lesser(motor.strength, greater(ampleInImpact(joint, source), abs(joint.joint.force(slot))));
  const row = addRow(joint.a.body, joint.b.body);
  aimAlong(row, source, motor.scale);
  row.minImpulse = row.maxImpulse = 0;
}

function ampleInImpact(joint: SolverJoint, source: JointRow): f64 {
  let force: f64 = 0;
  for (let index = 1; index < solverBodies.length; index++) {
    const body = bodyAt(index);
    if (body.is(DYNAMIC)) force += ampleForce(joint, source, weightOf(body), 1 / body.invMass);
  }
  return force;
}

/** An impact is taken to last the shortest substep. */
function impulseInImpact(motor: Motor): f64 {
  return (motor.joint.row(motor.slot).maxMotorImpulse * world.tickRate) / (MAX_SUBSTEP_RATE * motor.scale);
}

/** Whether none is blocked, and each is so strong that the impact does not even slow it. */
function holdTheirSpeeds(): bool {
  for (let index = 0; index < motors.length; index++) {
    const row = rows.at(motors.at(index).row);
    if (abs(row.impulse) >= lesser(row.maxImpulse, impulseInImpact(motors.at(index)))) return false;
  }
  return true;
}

/** For the impact itself. A motor may be stopped, but resists being driven backwards. */
export function holdMotors(): void {
  for (let index = 0; index < motors.length; index++) {
    const motor = motors.at(index);
    const source = motor.joint.row(motor.slot);
    const most = impulseInImpact(motor);
    const row = rows.at(motor.row);
    row.target = 0;
    row.minImpulse = source.motorSpeed > 0 ? 0 : -most;
    row.maxImpulse = source.motorSpeed < 0 ? 0 : most;
  }
}

/** What they have put into the impact by holding their speeds, which is no part of its loss. */
export function workOfMotors(): f64 {
  let work: f64 = 0;
  for (let index = 0; index < motors.length; index++) {
    const row = rows.at(motors.at(index).row);
    work += row.totalImpulse * row.target;
  }
  return work;
}

function compression(): f64 {
  let impulse: f64 = 0;
  for (let index = 0; index < rows.length; index++)
    if (rows.at(index).restitution > 0) impulse += rows.at(index).impulse;
  return impulse;
}

/**
 * After compression: whether the motors would press the contacts hard enough to take back a rebound with this restitution.
 * If they hold their speeds instead, the compression is left as with those, and so is the rebound.
 */
export function returnsByMotor(restitution: f64): bool {
  const unaided = compression();
  for (let index = 0; index < rows.length; index++) rows.at(index).keptImpulse = rows.at(index).impulse;
  // A rebound is undone in twice the time that it takes to stop it.
  runMotors(0.5 * MOTOR_TICKS * world.dt, 0);
  solveStage();
  if (holdTheirSpeeds()) return false;
  const aided = compression();
  holdMotors();
  for (let index = 0; index < rows.length; index++) setImpulse(rows.at(index), rows.at(index).keptImpulse);
  return aided > (1 + restitution) * unaided;
}

/** Lets each motor use, for this time, what the paths do not have yet of its strength. */
export function runMotors(time: f64, remaining: f64): void {
  for (let index = 0; index < motors.length; index++) {
    const motor = motors.at(index);
    // Late in the tick it must still get back to its speed, so the stall load counts for a whole one.
    const full = motor.joint.row(motor.slot).maxMotorImpulse * time * world.tickRate;
    const most = lesser(full, motor.strength * greater(time, world.dt));
    const inPaths = clamp(motor.joint.joint.force(motor.slot) * remaining, -most, most);
    const row = rows.at(motor.row);
    row.target = motor.speed * motor.scale;
    row.minImpulse = (-most - inPaths) / motor.scale;
    row.maxImpulse = (most - inPaths) / motor.scale;
  }
}

/** Their forces are now in the paths. Returns the kinetic energy that those alone would give in a second. */
export function stopMotors(remaining: f64): f64 {
  let energy: f64 = 0;
  for (let index = 0; index < motors.length; index++) {
    const motor = motors.at(index);
    const joint = motor.joint.joint;
    const row = rows.at(motor.row);
    const force = row.impulse / remaining;
    const total = clamp(joint.force(motor.slot) + force * motor.scale, -motor.strength, motor.strength);
    joint.keep(motor.slot, total, joint.state(motor.slot));
    if (force !== 0) energy += (0.5 * force * force) / row.mass;
    row.mass = 0;
  }
  return energy;
}

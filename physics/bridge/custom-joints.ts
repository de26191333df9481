// Evaluates the joints that users define, and finds their gradients by central differences.
import type { Host } from "../../api/host.ts";
import { Position } from "../../components/index.ts";
import { type CustomJoint, isCustomJoint } from "../../components/joints/custom.ts";
import type { Point } from "../../components/schema.ts";
import { CustomField, CustomRowField } from "../generated/bindings.ts";
import { toWorld } from "../shapes.ts";
import { throwLater } from "./faults.ts";
import { kernelOf } from "./link.ts";
import { recordOf } from "./memory.ts";

const MAX_ERRORS = 3;
/** In spans or radians. About the cube root of the rounding error, which is best for a central difference. */
const STEP = 1e-5;

/** `poses` is x, y and the angle of a's anchor, and then of b's. */
function evaluate(
  world: Host,
  e: number,
  kind: CustomJoint,
  values: object,
  poses: ArrayLike<number>,
): readonly number[] {
  const errors = kind.errors(
    { x: poses[0], y: poses[1], angle: poses[2] },
    { x: poses[3], y: poses[4], angle: poses[5] },
    values as never,
  );
  if (Array.isArray(errors) && errors.length > 0 && errors.length <= MAX_ERRORS && errors.every(Number.isFinite))
    return errors;
  const given = Array.isArray(errors) ? `[${errors.join(", ")}]` : String(errors);
  throw new Error(
    `The errors of the ${kind.name} "${world.nameOf(e)}" are ${given}; expected a list of 1 to ${MAX_ERRORS} finite numbers.`,
  );
}

function poseOf(world: Host, name: string | null, anchor: Point): number[] {
  const body = world.indexOf(name ?? "");
  return body < 0 ? [...anchor, 0] : [...toWorld(world, body, anchor), world.read(Position).angle[body]];
}

/** As the bodies are now. */
export function errorsOf(world: Host, e: number, kind: CustomJoint): readonly number[] {
  const { a, b, anchorA, anchorB } = world.read(kind);
  const poses = [...poseOf(world, a[e], anchorA[e]), ...poseOf(world, b[e], anchorB[e])];
  return evaluate(world, e, kind, world.get(world.nameOf(e), kind) as object, poses);
}

function answer(world: Host, e: number, given: Float64Array, rows: Float64Array): void {
  const kind = world.components.find((component) => isCustomJoint(component) && world.has(e, component)) as CustomJoint;
  const values = world.get(world.nameOf(e), kind) as object;
  const add = (field: number, poses: Float64Array, weight: number) => {
    for (const [row, error] of evaluate(world, e, kind, values, poses).entries())
      rows[row * CustomRowField.Count + field] += weight * error;
  };
  add(CustomRowField.Error, given, 1);
  add(CustomRowField.ErrorAhead, given.subarray(CustomField.PosesAhead), 1);
  for (let index = 0; index < 6; index++) {
    const [value, step] = [given[index], index % 3 === 2 ? STEP : STEP * given[CustomField.Span]];
    for (const side of [-1, 1]) {
      given[index] = value + side * step;
      add(CustomRowField.Gradient + index, given, side / (2 * step));
    }
    given[index] = value;
  }
}

/** The kernel's `onCustomJoint` for this world. A joint that fails holds nothing. */
export function customJointCallback(world: Host): (entity: number) => void {
  const rows = new Float64Array(MAX_ERRORS * CustomRowField.Count);
  return (entity) => {
    try {
      answer(world, entity, recordOf(kernelOf(world)).slice(0, CustomField.Rows), rows.fill(0));
    } catch (error) {
      rows.fill(0);
      throwLater(world, error);
    }
    recordOf(kernelOf(world)).set(rows, CustomField.Rows);
  };
}

import { type Component, type ComponentOptions, defineComponent, type Schema, type Values } from "../schema.ts";
import { checkEnds, ends } from "./ends.ts";

/** Where an anchor is in the world, and its body's angle. */
export interface AnchorPose {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
}

export interface JointOptions<S extends Schema> extends Pick<ComponentOptions<S>, "doc" | "check"> {
  /** One to three numbers, each of which the joint holds at 0. They must be smooth, and depend on the arguments alone. */
  errors(a: AnchorPose, b: AnchorPose, values: Values<S>): readonly number[];
}

export type CustomJoint = Component<typeof ends> & Pick<JointOptions<Schema>, "errors">;

export const isCustomJoint = (component: Component): component is CustomJoint =>
  component.fields.anchorA === ends.anchorA && "errors" in component;

/** A new kind of joint, with the usual ends and these fields. List it in a plugin's components. */
export function defineJoint<const S extends Schema>(
  name: string,
  fields: S,
  options: JointOptions<S>,
): Component<typeof ends & S> {
  if (typeof options?.errors !== "function") throw new TypeError(`The joint "${name}" needs an errors function.`);
  const taken = Object.keys(fields).find((field) => field in ends);
  if (taken) throw new TypeError(`The joint "${name}" has a field "${taken}", which every joint has already.`);
  const check = (values: never) => checkEnds(values) ?? options.check?.(values);
  return defineComponent(name, { ...ends, ...fields }, { ...options, check } as never) as never;
}

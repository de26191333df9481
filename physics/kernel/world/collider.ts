// A collider: the material and filter that one entity's shapes share. A body may have any number.
import { POOL, Pool } from "./pool.ts";

@unmanaged
export class Collider {
  restitution: f64;
  staticFriction: f64;
  kineticFriction: f64;
  rollingFriction: f64;
  layer: u32;
  mask: u32;
  /** A hash of its group's name, or 0 for none. */
  group: f64;
  entity: i32;
  restitutionRule: u8;
  frictionRule: u8;
  hasMaterial: bool;
  sensor: bool;
  hooked: bool;
  /** The body's next collider. */
  next: i32;
  /** Of the material, to tell a change from a repeat. */
  materialHash: u64;
}

export const colliders = changetype<Pool<Collider>>(memory.data(POOL));

// The settings and counters of the world. They live in memory, as globals would miss snapshots.

@unmanaged
class World {
  /** The length of a tick, and ticks a second. */
  dt: f64;
  tickRate: f64;
  /** Sizes a second above which restitution over 1 counts as 1. */
  gainLimit: f64;
  restitutionRule: i32;
  frictionRule: i32;
  /** Which systems run. Friction is on while any system decides the contacts' coefficients. */
  frictionOn: bool;
  contactsOn: bool;
  sweepOn: bool;
  bounceOn: bool;

  /** Bodies have paths through this tick, which nothing has swept yet. */
  pathsReady: bool;
  /** The last move has gone into the bodies' mean velocities. */
  averaged: bool;
  /** Some body is marked MOVED, so the contacts are out of date. */
  moved: bool;
  /** Some contact has had a static friction above its kinetic one, or been given a coefficient of its own. */
  frictionVaries: bool;
  /** A rule has set the contacts' states since they were last updated. */
  statesDecided: bool;
  /** Some contact has an ignored penetration. */
  depenetrating: bool;
  /** The source of versions and stamps: each is used once. */
  stamps: u32;
  /** The last of them that had been used when the bodies last moved. */
  integratedAt: u32;
}

export const world = changetype<World>(memory.data(offsetof<World>()));

export const NONE = -1;

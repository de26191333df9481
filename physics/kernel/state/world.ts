// The settings and counters of the world that is in the kernel. They live in memory, as globals would miss snapshots.

@unmanaged
class World {
  /** Sizes per tick above which restitution over 1 counts as 1. */
  gainLimit: f64;
  /** The least size that any body has had. */
  leastSize: f64;
  settingsHash: u64;
  /** The impacts that a body may have in this tick before its slow ones are left to the resting solver. */
  budget: f32;
  restitutionRule: i32;
  frictionRule: i32;
  frictionOn: bool;
  contactsOn: bool;
  impactsOn: bool;

  /** Bodies have paths through this tick, which nothing has swept yet. */
  pathsReady: bool;
  /** Some body is MOVED. */
  moved: bool;
  /** Only the bodies in `edited` are. */
  onlyEdited: bool;
  /** Some body is MOVED, and its broad-phase box may not cover it. */
  boxesStale: bool;
  /** No pair has been dropped or has changed its place since the bodies' chains of pairs were made. */
  pairsLinked: bool;
  /** The contacts have been listed since friction last looked at them. */
  relisted: bool;
  /** Some contact has an allowance. */
  easing: bool;
  jointsChanged: bool;
  /** Some contact went through a hook in the last listing. */
  hooked: bool;
  /** No dynamic body was awake in this tick. */
  allAsleep: bool;
  /** Some body may be asleep. */
  sleepers: bool;
  /** Some contact has had a static friction above its kinetic one. */
  sticky: bool;
  /** Contacts made, and listings run, since the contacts were last sorted. */
  contactsSinceSort: i32;
  listingsSinceSort: i32;
  /** Listings since the islands were last built. */
  listingsSinceSplit: i32;
  /** The source of stamps: each is used once. */
  stamps: u32;
}

export const world = changetype<World>(memory.data(offsetof<World>()));

export const NONE = -1;

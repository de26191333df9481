// Resting contacts, packed in twos for the vector solver. Every v128 is two f64, one for each contact.

/** What a contact needs solved. Each form adds to the one before. */
export enum Form {
  /** The normal passes through every centre that can move. */
  Round,
  Point,
  Face,
  Count,
}

@unmanaged
export class Lanes {
  /** The addresses of the first contact's movers, then the second's. No dynamic body occurs twice. */
  a0: usize;
  b0: usize;
  a1: usize;
  b1: usize;
  nx: v128;
  ny: v128;
  armA: v128;
  armB: v128;
  /** At the start of the tick, and after the latest move. */
  startGap: v128;
  gap: v128;
  mass: v128;
  impulse: v128;
  gripMass: v128;
  grip: v128;
  friction: v128;
  surfaceSpeed: v128;
  /** The fastest push-out, as a negative speed. */
  pushLimit: v128;
  rollMass: v128;
  rollFriction: v128;
  roll: v128;
}

@unmanaged
class PointLanes extends Lanes {
  leverA: v128;
  leverB: v128;
  /** Half of how far the touching corner lies from the centre along the normal. Turning shortens that by this x angle². */
  bendA: v128;
  bendB: v128;
}

@unmanaged
export class FaceLanes extends PointLanes {
  secondLeverA: v128;
  secondLeverB: v128;
  secondStartGap: v128;
  secondGap: v128;
  secondMass: v128;
  secondImpulse: v128;
  /** The speed that a unit impulse at one point gives the other. */
  coupling: v128;
}

export function bytesOf(form: Form): usize {
  return form === Form.Round ? offsetof<Lanes>() : form === Form.Point ? offsetof<PointLanes>() : offsetof<FaceLanes>();
}

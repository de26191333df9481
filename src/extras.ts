// `carom/extras`: the components of the bundled plugins, and all that their files import. Every export is a promise.
export { inverseBallInertia, inverseMass, shapeOf } from "../api/helpers/balls.ts";
export { castBody, velocityAt } from "../api/helpers/bodies.ts";
export { frameOf } from "../api/helpers/frames.ts";
export { freeSpot } from "../api/helpers/free-spot.ts";
export { closestApproach, gapBetween } from "../api/helpers/gap.ts";
export { canCollide, mixMaterials } from "../api/helpers/mixing.ts";
export { steer } from "../api/helpers/steer.ts";
export { reportTouch, type Touch, touchAt, touchesOf } from "../api/helpers/touches.ts";
export {
  classicCollision,
  classicFriction,
  classicImpulse,
  classicIntegrate,
  classicRest,
} from "../systems/classic/index.ts";
export { Bumper } from "../systems/extras/bumper.ts";
export { Character } from "../systems/extras/character.ts";
export { CharacterKeys } from "../systems/extras/character-keys.ts";
export { Chase } from "../systems/extras/chase.ts";
export { Checkpoint } from "../systems/extras/checkpoint.ts";
export { Conveyor } from "../systems/extras/conveyor.ts";
export { Drain } from "../systems/extras/drain.ts";
export { Emitter } from "../systems/extras/emitter.ts";
export { Launcher } from "../systems/extras/launcher.ts";
export { Magnet } from "../systems/extras/magnet.ts";
export { Mend } from "../systems/extras/mend.ts";
export { OneWay } from "../systems/extras/one-way.ts";
export { Respawn, sendBack } from "../systems/extras/respawn.ts";
export { Score } from "../systems/extras/score.ts";
export { Shuttle } from "../systems/extras/shuttle.ts";
export { Sparks } from "../systems/extras/sparks.ts";
export { Arrival } from "../systems/games/arrival.ts";
export { Basket } from "../systems/games/basket.ts";
export { Bounces } from "../systems/games/bounces.ts";
export { Coin } from "../systems/games/coins.ts";
export { Cycloid } from "../systems/games/cycloid.ts";
export { Dropper } from "../systems/games/dropper.ts";
export { Explosive } from "../systems/games/explosive.ts";
export { Flag } from "../systems/games/flag.ts";
export { Histogram } from "../systems/games/histogram.ts";
export { Incline } from "../systems/games/incline.ts";
export { Paddle } from "../systems/games/paddle.ts";
export { Placer } from "../systems/games/placer.ts";
export { Racer } from "../systems/games/racer.ts";
export { Specimen } from "../systems/games/specimen.ts";
export { Stopwatch } from "../systems/games/stopwatch.ts";
export { Tachometer } from "../systems/games/tachometer.ts";

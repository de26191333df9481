// A mechanism as the solvers see it.

@unmanaged
export class Articulation {
  /** The speed at which its soft joints correct a unit of error. */
  biasRate: f64;
  /** The speed at which a joint of its exact loops gives under a unit impulse. */
  loopCompliance: f64;
  /** The most that a winch gives in a substep. */
  stallImpulse: f64;
  island: i32;
  /** Its runs of `solverJoints` and of `links`. The trees come first, then the exact loops, and then what is soft. */
  first: i32;
  firstLoop: i32;
  firstSoft: i32;
  end: i32;
  firstLink: i32;
  endTreeLinks: i32;
  endLinks: i32;
  /** Where its run of `gains` starts. */
  firstGain: i32;
  /** Its run of `softPins`. */
  firstPin: i32;
  endPin: i32;
  /** Something other than its tree acts on it within a substep. */
  disturbed: bool;
  /** It is disturbed, and one of its bodies appears heavier than it is. */
  lends: bool;
  /** One of its tree's rows is not locked. */
  bounded: bool;
  /** It is tied to the ground more than once. */
  mayBeTaut: bool;
  /** This substep leaves out the curves of its joints' ways. */
  straight: bool;
}

// Every tolerance of the method. A "size" is the inner radius of the smaller movable body of a pair, so that a scene
// behaves the same in metres, millimetres or pixels.

/** Seconds. */
export const TICK: f64 = 1.0 / 60.0;

// Gaps, in sizes.

/** The search for a time of impact ends this close. */
export const EXACT: f64 = 1e-8;
/** Overlap within it is not pushed out and a gap within it is a touch, so a rack typed to six decimals is a rack. */
export const DEAD_ZONE: f64 = 1e-4;
/** The other corner of a face this close shares in an impact. */
export const FLUSH: f64 = 1e-3;
/** A pair this close is listed as a contact. */
export const SLOP: f64 = 0.02;
/** In a crowd, a closing pair is listed from this far. */
export const CROWD_REACH: f64 = 0.3;
/** Broad-phase boxes are padded by this, so that they last. */
export const PADDING: f64 = 0.15;
/** Nothing is pushed deeper than this into static ground. */
export const DEEPEST: f64 = 0.5;
/** After an impact, a fast body looks ahead this many times its reach, and this much further for each leg that is clear. */
export const FIRST_LEG: f64 = 8;
export const LEG_GROWTH: f64 = 4;

// Speeds, in sizes per tick.

/** Slower than this is not an approach. */
export const STILL: f64 = 1e-5;
/** A contact under load takes up to this without an impact. */
export const LOADED_SPEED: f64 = 0.25;
/** Faster than this is an impact even in a crowd. */
export const FAST: f64 = 0.5;
/** The same between two moving bodies in a rush. */
export const RUSH_FAST: f64 = 0.8;
/** The most at which the solver pushes overlap out. */
export const PUSH_OUT: f64 = 0.5;
/** The most at which a deep overlap is eased apart. */
export const EASE_SPEED: f64 = 0.2;
/** On the ground, such an overlap is handed to the solver at least this fast. */
export const HANDOVER: f64 = 0.03;
/** Slip below this is no slip. */
export const STUCK: f64 = 1e-3;

// The soft step.

/** Contact stiffness as a share of the substep rate. Anything stiffer keeps heaps trembling. */
export const STIFFNESS: f64 = 0.25;
/** A face is two such springs side by side, and tall stacks of them sway unless each is softer. */
export const FACE_STIFFNESS: f64 = 0.18;
export const DAMPING_RATIO: f64 = 10;
/** The share of a joint's error that one substep corrects. */
export const JOINT_CORRECTION: f64 = 0.2;
/** The most of its own span that a joint corrects in a tick, besides a tenth of its error. */
export const JOINT_SPEED: f64 = 0.25;
/** A joint's give, as a share of its own inverse mass. It keeps redundant joints solvable. */
export const JOINT_GIVE: f64 = 1e-6;
/** Islands of up to this many bodies get more substeps. */
export const SMALL_ISLAND = 64;
/** Among them, those of more than this many get more again. */
export const TALL_ISLAND = 12;
/** So do those whose masses differ by more than this factor. */
export const UNEVEN_MASSES: f32 = 8;

// Crowds and budgets. Impacts are counted per body and tick.

/** From this many contacts on, their upkeep is spread over several ticks. */
export const MANY_CONTACTS = 1024;
/** A body with two loaded contacts is in a crowd once its island has this many bodies. */
export const CROWD_SIZE = 8;
/** So is one that had this many impacts in the last tick. */
export const CROWD_HITS: f32 = 8;
/** After this many, only fast impacts are resolved. */
export const BUDGET: f32 = 24;
/** After this many none is, and a body that meets static ground stops there until the tick ends. */
export const HARD_BUDGET: f32 = 256;
/** A tick with this many lossy impacts, plus one for every so many bodies, is a rush. The budget is then smaller. */
export const RUSH = 256;
export const RUSH_SHARE = 8;
export const RUSH_BUDGET: f32 = 2;
/** From this restitution on, an impact without friction is elastic. */
export const ELASTIC: f64 = 0.99;
/** What an elastic impact counts for, so that a dense gas is not taken for a heap. */
export const ELASTIC_HIT: f32 = 1.0 / 16.0;
/** The most bodies that share in one impact by being jointed to it, and by supporting it. */
export const JOINTED_BODIES = 64;
export const SUPPORTING_BODIES = 24;
/** How many rows the supported impacts of one tick may have, all told. */
export const SUPPORT_ALLOWANCE = 300;
/** How many matrix entries the jointed ones may have, and how many bodies one reaches through joints after that. */
export const JOINT_ALLOWANCE = 30000;
export const NEAREST_JOINTED = 4;
/** After this many dull impacts in a tick, a heap on the ground takes further ones as a solid. */
export const AVALANCHE = 128;
/** It does not if the striker is this many times as heavy, or if it has this share of the closing speed itself. */
export const CRUSHING_MASS: f64 = 4;
export const SOLID_SPEED: f64 = 0.3;
/** A contact supports an impact if it bears this share of the applied force. */
export const BEARING: f64 = 0.05;
/** An impact with less restitution than this is dull. A heap does not support it, as its rebound would not be seen. */
export const LIVELY: f64 = 0.25;

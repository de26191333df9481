// Every tolerance of the method, with its unit and its reason. A "size" is the minExtent (inner radius) of the smaller
// dynamic body of a pair, so that a scene behaves the same in metres, millimetres or pixels.

// Separations, in sizes.

/** The search for a time of impact ends this close. */
export const TOI_TOLERANCE: f64 = 1e-8;
/** Overlap within it stays and a separation within it is a touch, so balls placed to six decimals just touch. */
export const DEAD_ZONE: f64 = 1e-4;
/** The other corner of a face this close shares in an impact. */
export const FLUSH: f64 = 1e-3;
/** A pair this close always has a contact. */
export const SLOP: f64 = 0.02;
/** A constrained body keeps its contacts' geometry until it has moved this far. The solver tracks their separations. */
export const RECYCLE_DISTANCE: f64 = 2e-3;
/** Broad-phase boxes are padded by this, so that they last. */
export const PADDING: f64 = 0.15;
/** A contact this deep keeps its side, even if a thin shape's other side has become the nearer. */
export const DEEP: f64 = 0.25;
/** Two bodies of a crowd sink this far into each other before any event, and half as far into the ground. */
export const MAX_GRAZE: f64 = 0.5;
/** No load presses a body further than this into what cannot give way. Between loose bodies, it is of both sizes together. */
export const MAX_GROUND_DEPTH: f64 = 0.45;
/**
 * A body this many times as long as another is ground to it: in its seams, in how deep the other may sink, and in what the
 * other's impacts cost it. A heap of like bodies is spared that work.
 */
export const MIN_DECK: f64 = 2;
/** In maxExtents: how far a body is moved to get it out of a crack. */
export const MAX_WAY_OUT: f64 = 4;
/** A mechanism's way out of the ground counts this many times as long if it takes one of its bodies into more. */
export const DETOUR: f64 = 4;
/** A body rides over no more than this of a loose one, however large it is itself. */
export const MAX_STEP: f64 = 0.1;
/** Ground that goes on this far past an edge makes it a seam, and not a ledge. */
export const LEDGE_PROBE: f64 = 0.1;

// Travel of one body against another, in sizes a tick.

/** A speculative contact is a flat wall. Beyond this travel that shows, so a pair outside a crowd gets an event. */
export const MAX_SPECULATIVE_TRAVEL: f64 = 0.5;
/** After an impact a fast body looks this many maxExtents ahead, and this many times further when the way was clear. */
export const FIRST_HORIZON: f64 = 8;
export const HORIZON_GROWTH: f64 = 4;

// Speeds, in sizes a second.

/** Slower than this is no motion at all. Drag would otherwise keep a body awake for ever. */
export const MIN_SPEED: f64 = 1e-12;
/** Slower than this is not an approach. */
export const MIN_APPROACH: f64 = 6e-4;
/** A contact under load takes up to this without an impact. */
export const MAX_RESTING_SPEED: f64 = 15;
/** The most at which the solver pushes overlap out. Under a heavy body, relaxing cannot take all of that back. */
export const MAX_PUSH_SPEED: f64 = 4;
/** An ignored penetration that is loaded or stuck is handed to the solver at this speed. Position alone cannot lift a heap. */
export const HANDOVER_SPEED: f64 = 1;
/** While any contact carries this many times its island's weight, the island's overlaps are wedged, and stay as they are. */
export const MAX_HANDOVER_LOAD: f64 = 4;
/** In sizes a second squared: what counts as a body's weight where it has none. */
export const MIN_WEIGHT: f64 = 30;
/** The most at which bodies that were put inside each other move apart. */
export const DEPENETRATION_SPEED: f64 = 12;
/** Slip below this is no slip. */
export const MIN_SLIP: f64 = 0.06;

// Cosines between two normals.

/** Above this they are the same. */
export const PARALLEL: f64 = 1 - 1e-12;
/** Below this they push against each other. */
export const OPPOSED: f64 = -0.8;
/** A box on a face may lend the contact its own normal, which is off by the box's tilt. */
export const FACING: f64 = 1 - 1e-5;
/** A sine. A normal that leans less than this over a seam is as good as the face's. */
export const MIN_LEAN: f64 = 1e-4;
/** A sine. A surface that leans less than this against a buried body's way out is not in its way. */
export const MIN_OBSTRUCTION: f64 = 0.02;
/** A sine. A contact that leans more than this from a sole or a top meets it from the side. */
export const MIN_SIDE_ON: f64 = 0.3;
/** A slope. A step that is still some way off is not in a body's way if this would take it over. */
export const MAX_RISE: f64 = 0.3;

// The soft step. A constraint is a damped spring, and its phase is its angular frequency times the substep.

/** With one soft and one rigid pass a substep, a heavy body on a light one rings for ever above the root of 2. */
export const CONTACT_PHASE: f64 = 1.13;
/** A body that carries no other cannot ring, so it takes this many times the phase. */
export const LONE_PHASE_FACTOR: f64 = 2;
export const CONTACT_DAMPING_RATIO: f64 = 10;
/** Of the joints of a wide mesh. One sweep is only so stiff, and a spring that is stiffer gains energy, however damped. */
export const MESH_PHASE: f64 = 1.4;
export const MESH_DAMPING_RATIO: f64 = 1.5;
/** In substeps: how far such a joint's force may lag behind its stretch. With more, it is softened in proportion. */
export const MAX_LAG: f64 = 1.25;
/** A body whose shares in its soft joints' corrections add up to more than this has its mass split between them. */
export const MAX_MESH_SHARING: f64 = 3;
/** In spans: the most by which a stretched pin's arms are changed to meet. */
export const MAX_MEETING: f64 = 0.15;
/** A second: the share of its greatest recent strain that such a joint forgets, and a slow island and a split mass too. */
export const STRAIN_FADE: f64 = 1;
/** A body far outweighs those near it if it has this many times their mean mass. */
export const FAR_HEAVIER: f64 = 4;
/** A body that bears more than this many far heavier ones has its mass split between them. */
export const MAX_SHARING: f64 = 2;
/** In radians a second, and less than a quiet body has. A settled heap is spared the geometry of mid-tick. */
export const MIN_ROCKING_SPIN: f64 = 3e-3;
/** Outside heaps, slower bodies are spared that of each substep. A swing that passed through rest unfollowed would grow. */
export const MIN_TURNING_SPIN: f64 = 3e-5;
/** Two bodies of a heap turn as one while their spins differ by less than this share. */
export const MAX_SPIN_MISMATCH: f64 = 0.05;
/** Radians a tick. A round body that turns this far about a corner of the ground sinks a hundredth of its radius into the next face. */
export const MAX_CORNER_TURN: f64 = 0.14;
/** Two points of a face that act almost as one would have no unique share of the load. */
export const MIN_INDEPENDENCE: f64 = 1e-3;
/** Passes that hand a crowd's rebounds on to what supports them. */
export const RESTITUTION_PASSES = 3;
/** Sweeps a tick that move overlapping bodies apart. Going too far by this factor spreads a cluster many times as fast. */
export const DEPENETRATION_SWEEPS = 6;
export const OVER_RELAXATION: f64 = 1.5;
/** A path is straight if a parabola misses by this share of its change of velocity, and of a size a tick. */
export const MAX_PATH_MISFIT: f64 = 0.02;

// Substeps.

/** In substeps a second. */
export const MIN_SUBSTEP_RATE: f64 = 240;
export const MAX_SUBSTEP_RATE: f64 = 3840;
/** The mean compression that an island may have, in sizes, over the root of its number of bodies: it shows less in a large one. */
export const MAX_STRAIN: f64 = 7e-4;
/** The most joints that count towards that mean for each contact. The other legs of a walker take no load off a foot. */
export const MAX_LOAD_PATH = 8;
/** Beyond this many bodies it grows faster still, so that the largest heaps take the fewest substeps. */
export const LARGE_ISLAND: f64 = 2048;
/** In seconds. A far heavier body that arrives counts as the force that would stop it in this time. */
export const BLOW_TIME: f64 = 1.0 / 30;
/** By this factor a small island with no joints may take fewer substeps than it asks for, which keeps the phase below the root of 2. */
export const SUBSTEP_SLACK: f64 = 1.12;
/** One in which a light body bears several heavy ones takes more, which damps its flutter. A larger heap damps itself. */
export const FLUTTER_SLACK: f64 = 0.75;
export const MAX_FLUTTERING_BODIES = 64;
/** The factor by which stiffness may change in a tick, so that a single impact does not raise it, and may exceed the need. */
export const STIFFNESS_STEP: f64 = 1.4;
/** Beyond this many bodies that excess shrinks, as their mean load hardly swings. */
export const STEADY_ISLAND: f64 = 256;
/** In sizes a second. Stiffening lifts a compressed stack, and any faster would throw it. */
export const MAX_LIFT_SPEED: f64 = 1;
/** The most that rescaling adds to an island's impulses in a substep, as a multiple of them. Their pattern needs time to follow. */
export const MAX_IMPULSE_GROWTH: f64 = 3;
/** In overlaps a second. A crushed heap may spring back this fast, at which gravity can still stop it in time. */
export const RECOVERY_RATE: f64 = 3;
/** A soft weld's bend grows along its lever, and users expect none. */
export const MIN_WELD_RATE: f64 = 480;
/** A tree of joints that touches nothing has nothing soft, so it needs no more than this for its stiffness. */
export const MIN_TREE_RATE: f64 = 120;
/** Radians a substep that a joint's arm may turn: in such a tree, which keeps its energy, and where something is soft. */
export const MAX_TREE_TURN: f64 = 0.05;
export const MAX_SUBSTEP_TURN: f64 = 0.25;
/** In ticks: how far ahead such a tree's spins are foreseen. */
export const SWING_LEAD: f64 = 3;
/** A new mechanism's velocities may disagree with its joints, and the first half substep follows them as they are. */
export const FIRST_SWING_FACTOR: f64 = 8;
/** Radians a substep, of the vibration of a spring and of a link under tension. */
export const MAX_SPRING_PHASE: f64 = 1;
export const MAX_TENSION_PHASE: f64 = 0.9;
/** The phase in a substep at which tension would shake the bodies of a mesh ever harder. */
export const MAX_MESH_TENSION_PHASE: f64 = 2;
/** Radians a tick. A force that is sampled once a tick damps a slower vibration, and may drive a faster one. */
export const MAX_SAMPLED_PHASE: f64 = 2;
/** In ticks: the damping of a faster one over its stiffness, under a drag that would stop a body within a tick. */
export const ALIAS_DAMPING: f64 = 0.3;
/** In radians a second. A spring has at least this damping ratio for each time that its frequency exceeds that. */
export const FAST_SPRING: f64 = 480;
export const FAST_SPRING_DAMPING: f64 = 0.02;
/** Radians a tick. A body on a faster spring is too far from its path for an event. */
export const MAX_EVENT_SPRING_PHASE: f64 = 0.4;

// Joints. A joint's span is its length, its arms and its smaller body together, up to a limit. Its reach is how far it can
// swing, and at least that. An angle's span is a radian.

/** In maxExtents of that body. What shows on a crane's load does not grow with the rope or the boom. */
export const MAX_SPAN: f64 = 10;
/** In spans of its shortest joint: the size of a body that has no shape. */
export const POINT_SIZE: f64 = 0.1;
/** Its inertia, over its mass times the square of that size. A pendulum of it is a twentieth of a percent slow. */
export const POINT_GYRATION: f64 = 0.1;
/** The most bodies in the front of loops that are solved exactly. A joint costs in proportion to the square of that. */
export const MAX_FRONT = 10;
/** In radians a second: the whole island's, if it hung from one joint of such a loop. With no give, a tight track would jam. */
export const LOOP_FREQUENCY: f64 = 500;
/** In spans. A blow opens such a joint by less, so one that is further from its length is being held there. */
export const MAX_LOOP_GIVE: f64 = 0.05;
/** The share of a body's mass that the bodies jointed to it may appear to have, between them. */
export const LENT_SHARE: f64 = 0.5;
/** A lender is at least this many times as heavy. Contacts cope with less, and lending costs a solve. */
export const MIN_LENDER: f64 = 16;
/** The most by which borrowing multiplies a mass. A body that cannot turn would lend without bound. */
export const MAX_BORROWING: f64 = 1e4;
/** In spans a second. A tree closes a small error at once, as a lag would add energy, but any faster would throw its load. */
export const MAX_DRIFT_SPEED: f64 = 0.02;
/** A second: the share of such an error that a loop closes, or a tree that can be pulled straight. Its sag is then damped. */
export const TAUT_DRIFT_RATE: f64 = 12;
/** The most that a joint corrects in a second: this many spans, and this many times its error. */
export const MAX_CORRECTION_SPEED: f64 = 15;
export const MAX_CORRECTION_RATE: f64 = 6;
/** In lengths a second: the fastest that a winch moves its load. The rest of a faster change is an edit. */
export const MAX_WINCH_SPEED: f64 = 2;
/** In its island's weight and spring forces: the most with which a length or a kinematic body drives a load into something. */
export const STALL_LOAD: f64 = 200;
/** In the same: what a blocked motor may use at once. It gets the rest of its strength as the contacts stiffen. */
export const MOTOR_LOAD: f64 = 20;
/** It never gets more than this many times that, under which even exact joints would creep. */
export const MAX_MOTOR_GROWTH: f64 = 100;
/** In rope lengths: the furthest from its pulley that a body is stopped. */
export const MAX_PULLEY_CLEARANCE: f64 = 0.03;
/** The compliance of a joint in a tree, as a share of its inverse mass. It keeps redundant joints solvable. */
export const JOINT_COMPLIANCE: f64 = 1e-6;
/** In spans. A tree corrects a larger error than this by position alone, so that it adds no energy. */
export const MAX_JOINT_DRIFT: f64 = 1e-3;
/** In spans: what an impact in a crowd may leave for that to correct. */
export const MAX_CROWD_DRIFT: f64 = 4e-3;
/** In spans: what it may leave where closing more would cut the paths short, and so hold back a fall. */
export const MAX_UNCLOSED: f64 = 0.015;
/** That correction has up to this compliance, so that joints that cannot all be met strain and do not jump. */
export const MAX_STRAIN_COMPLIANCE: f64 = 0.2;
/** In spans. An error below this is not worth another solve. Contacts make errors of their own, and so allow more. */
export const JOINT_TOLERANCE: f64 = 1e-5;
export const TOUCHED_JOINT_TOLERANCE: f64 = 5e-4;
/** In seconds. A limit that pulls is put right if it would move a body by that many sizes in this time. */
export const PULL_TIME: f64 = 1.0 / 120;
/** In reaches. The most by which a row's position a substep ahead is taken to differ from its linear estimate. */
export const MAX_CURVE: f64 = 0.05;
/** In spans. Curves that turn out to be off by more than this are left out. */
export const MAX_MISJUDGED_CURVE: f64 = 5e-3;
/** A taut chain is damped towards its recent motion, which follows the present by this share in a substep. */
export const SMOOTHING: f64 = 1.0 / 3;
/** How often a solve may revise which limits, ropes and motors are at their bounds. */
export const MAX_ACTIVE_SET_ROUNDS = 4;
export const MAX_TOUCHED_ROUNDS = 2;
/** How often a substep is solved again because a spin changed sharply. */
export const MAX_NEWTON_ROUNDS = 3;
/** In radians: the most that a jointed body swings after an impact in the same tick, and that one projection corrects. */
export const MAX_IMPACT_SWING: f64 = 0.8;
export const MAX_PROJECTION_SWING: f64 = 0.3;

// Crowds. Both rules count for one island or one body, never for the world.

/** An island with more joints and bearing contacts than this between its own bodies is a crowd. */
export const MAX_CLUSTER_LINKS = 8;
/** The most bodies that share in one impact through loaded contacts, and through joints, which would open. */
export const MAX_IMPACT_BODIES = 20;
export const MAX_IMPACT_LINKS = 64;
/** The same through stiff springs, which would gain energy. */
export const MAX_IMPACT_SPRUNG = 512;
/** The most that do so because a disc, or a body in a heap, rattles between them. Those slip past each other. */
export const MAX_RATTLING_BODIES = 3;
/** A contact supports an impact if it bears this share of the applied force. */
export const BEARING: f64 = 0.05;
/** From this restitution on, the moment of a rebound shows, and an impact passes from ball to ball. */
export const LIVELY: f64 = 0.25;
/**
 * Lossy impacts collapse into endless ones. Each costs a body 1 - e, plus these for its friction or for none, and a
 * body that spends its budget for a tick counts as part of a crowd.
 */
export const ROUGH_IMPACT_COST: f32 = 1.0 / 8.0;
export const SMOOTH_IMPACT_COST: f32 = 1.0 / 64.0;
export const IMPACT_BUDGET: f32 = 3;
/** From this cost on, a body meets all that it has hit in the tick at once. */
export const RATTLING_COST: f32 = 1.5;
/** An impact on what cannot move starts no cascade, so it costs this share. */
export const GROUND_IMPACT_SHARE: f32 = 0.25;
/** At this cost a body gets no further impact in the tick, but waits where it meets the ground. */
export const MAX_IMPACT_COST: f32 = 12;
/** Up to this, a limb still shares in the impacts of the rest, or it would be torn off. It is swept against the ground that long. */
export const MAX_LIMB_COST: f32 = 18;
/** Bodies with this many contacts each are heaped inside each other, and one more would tell them nothing. */
export const MAX_DEEP_CONTACTS = 24;

// Solving one impact.

/** A stage ends when no row's speed changes by more than this share of the impact's. */
export const IMPACT_CONVERGENCE: f64 = 1e-9;
/** The same for a jointed crowd, whose next substep solves its joints exactly. */
export const CROWD_CONVERGENCE: f64 = 3e-2;
/** A rebound is dropped if a motor would bring the body back within this many ticks. */
export const MOTOR_TICKS: f64 = 5;
/** A kinematic body that would drive others at this many times its own speed is crushing them. */
export const MAX_KINEMATIC_LEVERAGE: f64 = 4;
/** A share of a row's inverse mass, which keeps the pivots of redundant rows above 0. */
export const MIN_PIVOT: f64 = 1e-9;

// Rest.

/** In seconds. Motion that reverses within this time is averaged out when a body is judged to be quiet. */
export const SHIVER_TIME: f64 = 0.2;

// Forces.

/** A sleeper wakes when its applied force changes by more than this share. */
export const NOTICED_FORCE: f64 = 1e-6;
/** A body whose mass changes by less than this share keeps its contacts' forces, so that it may change in every tick. */
export const MAX_SLIGHT_REWEIGHING: f64 = 0.1;
/** In lengths a second squared. The broad phase works in f32, which ends not far above. */
export const MAX_ACCELERATION: f64 = 1e30;

// Manifolds and sweeps.

/** In FLUSH. The larger body's face is the reference unless the other's separates by this much more, or in a sweep this. */
export const FACE_PREFERENCE: f64 = 2;
export const SWEEP_FACE_PREFERENCE: f64 = 0.1;
/** In radians. Up to this tilt, a face's contact is reported at its middle. */
export const MAX_FACE_TILT: f64 = 0.02;
/** Rounds of conservative advancement for two discs, after which the general search takes over. */
export const MAX_DISC_ROUNDS = 8;

// Queries.

/** A ray meets an edge this share of its length beyond its ends, so that none slips between two. */
export const EDGE_OVERHANG: f64 = 1e-12;
/** Corners this much nearer than the farthest, relative to their coordinates, make a face with it. */
export const FACE_TOLERANCE: f64 = 1e-11;
/** Shares are stretched by this, which covers their rounding errors. */
export const SHARE_ROUNDING: f32 = 1 + 2e-6;
/** A shape slides past what it would enter by less than this share of its width, or at less than this angle. */
export const GRAZE: f64 = 1e-9;
/** Shapes touch when they are less than this share of their size apart. */
export const CAST_TOLERANCE: f64 = 1e-12;

// Rounding.

/** A few times the relative rounding error of an f32. */
export const F32_ROUNDING: f32 = 3e-7;
/** A few times the relative rounding error of a double. */
export const F64_ROUNDING: f64 = 1e-15;
/** In squares of an edge's length. Between corners closer than this, the direction is rounding noise. */
export const MIN_CORNER_DISTANCE_SQUARED: f64 = 1e-16;
/** In ticks. Less time than this counts as none, so that nothing is divided by it. */
export const MIN_TIME_SHARE: f64 = 1e-9;
/** A rebound may exceed its energy by this share, so that an exact one is not scaled down. */
export const ENERGY_ROUNDING: f64 = 1e-9;
/** In radians. Up to here, a short series gives the sine and the cosine to twelve digits. */
export const SLIGHT_TURN: f64 = 0.12;
/** Damping times a tick. Below this, a series is nearer than the exact form, whose terms cancel. */
export const SLIGHT_DECAY: f64 = 0.01;
/** In substeps. A rate that is a whole multiple of the tick rate must not round up to one more. */
export const SUBSTEP_ROUNDING: f64 = 1e-6;

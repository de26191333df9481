// The tick, on one screen, and all else that the core is told about physics.

import type { Engine } from "../api/host.ts";
import type { Plugin } from "../api/plugin.ts";
import { builtInComponents, Force } from "../components/index.ts";
import { beginTick, EVENT_TYPES, events } from "../physics/bridge/events.ts";
import { asleep, body, contactsOf } from "../physics/bridge/reports.ts";
import { check, checkReference, complete } from "../physics/derive.ts";
import { shiftBack, shiftToMidpoint } from "../physics/midpoint.ts";
import { queryBox, queryPoint, queryShape, raycast, raycastAll, shapecast } from "../physics/queries/index.ts";
import { applyForce, applyImpulse, explode, massOf } from "../physics/verbs.ts";
import { classic, classicStages } from "./classic/index.ts";
import { collision } from "./collision.ts";
import { contacts } from "./contacts.ts";
import { drag } from "./drag.ts";
import { extras } from "./extras/index.ts";
import { friction } from "./friction.ts";
import { games } from "./games/index.ts";
import { gravity } from "./gravity.ts";
import { impulse } from "./impulse.ts";
import { input } from "./input.ts";
import { integrate } from "./integrate.ts";
import { render } from "./render.ts";
import { rest } from "./rest.ts";
import { trail } from "./trail.ts";

const builtIns: readonly Plugin[] = [
  input, //      input    keys and pointer become forces, grabs and motor speeds
  gravity, //    forces   adds to Force
  drag, //                linear and quadratic air drag
  integrate, //  motion   moves bodies through the tick, held by resting contacts and joints
  collision, //           sweeps each path against floors, walls, segments and other bodies
  impulse, //             resolves those impacts in time order: bounce, grip, spin
  contacts, //   contact  lists what touches now
  friction, //            decides which contacts stick, slide or roll
  rest, //                stills and sleeps quiet bodies
  trail, //      react    records paths; game rules go in this phase too
  render, //     draw     draws through a Pen, once per frame
];

/** These never look at Position, so alone they need no midpoint. */
const blindToPosition = new Set<unknown>([gravity.systems?.[0].run, drag.systems?.[0].run]);

export const engine: Engine = {
  components: builtInComponents,
  builtIns,
  extras: [classic, ...Object.values(classicStages), ...extras, ...games],
  pipelines: [{ name: classic.name, stages: classicStages }],
  inseparable: [["integrate", "collision", "impulse"]],
  beginTick,
  beforePhase(world, phase, systems) {
    if (phase === "forces" && systems.some(({ run }) => !blindToPosition.has(run))) shiftToMidpoint(world);
  },
  afterPhase(world, phase) {
    if (phase === "forces") shiftBack(world);
    if (phase !== "motion") return;
    const { x, y, torque } = world.columns(Force);
    x.fill(0);
    y.fill(0);
    torque.fill(0);
  },
  check,
  checkReference,
  complete,
  events,
  eventTypes: EVENT_TYPES,
  verbs: {
    body,
    massOf,
    contacts: contactsOf,
    asleep,
    queryPoint,
    queryBox,
    queryShape,
    raycast,
    raycastAll,
    shapecast,
    applyImpulse,
    applyForce,
    explode,
  },
};

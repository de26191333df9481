// The tick, on one screen, and all else that the core is told about physics.

import type { Engine } from "../api/host.ts";
import type { Plugin } from "../api/plugin.ts";
import { builtInComponents } from "../components/index.ts";
import { awakeColumns } from "../physics/bridge/awake-columns.ts";
import { contactColumns } from "../physics/bridge/contact-columns.ts";
import { beginTick, EVENT_TYPES, events } from "../physics/bridge/events.ts";
import { activeBodies } from "../physics/bridge/forces.ts";
import { joint } from "../physics/bridge/joint-state.ts";
import { afterPhase, beforePhase } from "../physics/bridge/phases.ts";
import { asleep, body, contactsOf, poseAt } from "../physics/bridge/reports.ts";
import { declareStages } from "../physics/bridge/stages.ts";
import { syncedKernel } from "../physics/bridge/sync.ts";
import { check, checkReference, complete } from "../physics/derive.ts";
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

declareStages({ gravity, drag, integrate, collision, impulse, contacts });

export const engine: Engine = {
  components: builtInComponents,
  builtIns,
  extras: [classic, ...Object.values(classicStages), ...extras, ...games],
  pipelines: [{ name: classic.name, stages: classicStages }],
  inseparable: [["integrate", "collision", "impulse"]],
  created: syncedKernel,
  beginTick,
  beforePhase,
  afterPhase,
  check,
  checkReference,
  complete,
  events,
  eventTypes: EVENT_TYPES,
  verbs: {
    body,
    massOf,
    contacts: contactsOf,
    contactColumns,
    awakeColumns,
    activeBodies,
    asleep,
    joint,
    poseAt,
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

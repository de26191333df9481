// The simulation that a program holds.

import { Fault, published, publishing } from "../scene/fault.ts";
import { numberReader, readBoolean, recordOf } from "../scene/values.ts";
import type { Simulation, StepOptions } from "./api.ts";
import { argument } from "./arguments.ts";
import { Listeners } from "./events.ts";
import { hash } from "./hash.ts";
import { inspectors } from "./inspect.ts";
import { createInspector, type Editor } from "./inspector.ts";
import { apply, checkBetweenTicks, recordOfEdit } from "./outside.ts";
import { load, save } from "./snapshot.ts";
import { State } from "./state.ts";
import { catchUp, failureError, runTick } from "./tick.ts";
import { writeScene } from "./to-scene.ts";
import { CoreWorld } from "./verbs.ts";

export const createState = (reader: State["reader"]): State => new State(reader, (state) => new CoreWorld(state));

function copyInto(copy: State, state: State): State {
  load(copy, save(state), state.reader.catalog);
  copy.removedPlugins = state.removedPlugins;
  return copy;
}

const readTicks = numberReader({ min: 0, integer: true });

const readStepOptions = recordOf({ silent: readBoolean });

/** `forEach(sim.step)` passes an index here, and worked before there were options. */
const isSilent = (options: unknown): boolean =>
  options !== undefined && typeof options !== "number" && argument("options", readStepOptions, options).silent === true;

function refuseStep(state: State): never {
  publishing(() => checkBetweenTicks(state, "step"));
  throw published(new Fault("step cannot be called from inside a listener"));
}

export function simulationOf(state: State): Simulation {
  const { world } = state;
  const listeners = new Listeners();
  /** Thrown during the current step. */
  const errors: unknown[] = [];
  let stepping = false;
  let scratch: { readonly state: State; readonly tick: number; readonly revision: number } | undefined;

  /** What observers have thrown. The first is passed on once the edit or tick is complete. */
  const { errors: observerErrors } = state.store.ecs;
  const passOnErrors = () => {
    if (observerErrors.length > 0 && !state.ticking) throw observerErrors.splice(0)[0];
  };

  const editor: Editor = {
    listeners: [],
    apply(edit) {
      const result = publishing(() => apply(state, edit));
      passOnErrors();
      return result;
    },
    enter(edit) {
      const result = publishing(() => apply(state, edit));
      if (edit.verb === "restore") listeners.interrupted = true;
      if (editor.listeners.length > 0 && !state.ticking) {
        const record = recordOfEdit(state, edit);
        for (const listener of editor.listeners) listener(record, stepping);
      }
      passOnErrors();
      return result;
    },
  };

  const betweenTicks = <T>(verb: string, act: () => T): T =>
    publishing(() => {
      checkBetweenTicks(state, verb);
      return act();
    });

  function step(ticks = 1, options?: StepOptions): void {
    if (state.ticking || state.readOnly || stepping) refuseStep(state);
    const count = argument("ticks", readTicks, ticks);
    const silent = isSilent(options);
    state.failure = undefined;
    stepping = true;
    try {
      for (let done = 0; done < count; done++) {
        runTick(state);
        const failure = failureError(state);
        if (observerErrors.length > 0) errors.push(observerErrors.splice(0)[0]);
        if (!silent) listeners.deliver(state, errors);
        if (failure || errors.length > 0) throw failure ?? errors[0];
      }
    } finally {
      stepping = false;
      if (errors.length > 0) errors.length = 0;
    }
  }

  /** After an edit, a copy catches up with it: doing so here would make a look change the run. */
  function caughtUp() {
    const { tick, revision } = state;
    if (!state.edited || state.ticking || state.readOnly) return world;
    if (scratch?.tick !== tick || scratch.revision !== revision) {
      const copy = publishing(() => copyInto(scratch?.state ?? createState(state.reader), state));
      catchUp(copy);
      scratch = { state: copy, tick, revision };
    }
    return scratch.state.world;
  }

  const sim: Simulation = {
    get tick() {
      return world.tick;
    },
    get time() {
      return world.time;
    },
    get dt() {
      return world.dt;
    },
    get systems() {
      return state.plan.all
        .filter(({ replacedBy }) => !replacedBy)
        .map(({ name, phase, enabled }) => ({ name, phase, enabled }));
    },
    get ecs() {
      return world.ecs;
    },
    step,
    query: (...terms) => world.query(...terms),
    read: (component) => world.read(component),
    has: (entity, component) => world.has(entity, component),
    nameOf: (entity) => world.nameOf(entity),
    indexOf: (name) => world.indexOf(name),
    body: (name) => world.body(name),
    exists: (name) => world.exists(name),
    poseAt: (name, fraction) => world.poseAt(name, fraction),
    massOf: (name) => world.massOf(name),
    joint: (name) => world.joint(name),
    get: (name, component) => world.get(name, component),
    contacts: (name) => (name !== undefined && world.indexOf(name) < 0 ? world : caughtUp()).contacts(name),
    asleep: (name) => world.asleep(name),
    queryPoint: (point, filter) => world.queryPoint(point, filter),
    queryBox: (corner, opposite, filter) => world.queryBox(corner, opposite, filter),
    raycast: (from, to, filter) => world.raycast(from, to, filter),
    raycastAll: (from, to, filter) => world.raycastAll(from, to, filter),
    queryShape: (collider, pose, filter) => world.queryShape(collider, pose, filter),
    shapecast: (collider, from, to, filter) => world.shapecast(collider, from, to, filter),
    applyImpulse: (name, vector, options) => void editor.enter({ verb: "applyImpulse", name, vector, options }),
    applyForce: (name, vector, options) => void editor.enter({ verb: "applyForce", name, vector, options }),
    explode: (center, explosion) => void editor.enter({ verb: "explode", center, explosion }),
    spawn: (entity) => editor.enter({ verb: "spawn", entity }) as string,
    set: (name, patch) => void editor.enter({ verb: "set", name, patch }),
    remove: (name, component) => void editor.enter({ verb: "remove", name, component }),
    configure: (plugin, settings) => void editor.enter({ verb: "configure", plugin, settings }),
    input: (input) => void editor.enter({ verb: "input", input }),
    use: (plugin) => void editor.enter({ verb: "use", plugin }),
    restore: (snapshot) => void editor.enter({ verb: "restore", snapshot }),
    on: (type, listener) => publishing(() => listeners.add(type, listener)),
    snapshot: () => betweenTicks("snapshot", () => save(state)),
    fork: () => betweenTicks("fork", () => simulationOf(copyInto(createState(state.reader), state))),
    hash: () => hash(state),
    toScene: () => publishing(() => writeScene(state)),
  };
  inspectors.set(sim, createInspector(state, editor));
  return sim;
}

// Runs systems: a tick, the draw phase, previews and contact hooks.
import type { BoundContactHook } from "../../api/host.ts";
import type { Pen } from "../../api/pen.ts";
import { PHASES, type Preview } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";
import { flush } from "./edits.ts";
import type { Member } from "./schedule/member.ts";
import type { Step } from "./schedule/plan.ts";
import type { State } from "./state.ts";

/** A phase goes by its place in `PHASES`. */
const CONTACT = PHASES.indexOf("contact");
const DRAW = PHASES.indexOf("draw");

function noteFailure(state: State, system: string, member: Member, error: unknown): void {
  state.failure ??= { system, plugin: member.known.name, tick: state.tick, error };
}

export function failureError({ failure }: State): Error | undefined {
  if (!failure) return undefined;
  const { system, plugin, tick, error } = failure;
  const who = `system "${system}"${system === plugin ? "" : ` of plugin "${plugin}"`}`;
  return new Error(`${who} threw at tick ${tick}: ${(error as Error)?.message ?? String(error)}`, { cause: error });
}

/** A throw only ends this system, so that the world is never left in the middle of a tick. */
function runSystem(state: State, { info, system, member }: Step, world: World, context: object): void {
  try {
    system.run(world, context as never);
  } catch (error) {
    noteFailure(state, info.name, member, error);
  }
  state.systemRuns++;
  if (!state.readOnly) flush(state);
}

function runProbed(state: State, step: Step, world: World, context: object): void {
  let run = () => runSystem(state, step, world, context);
  for (const probe of state.probes) run = probe.bind(undefined, step.info, run, state.dt);
  run();
}

function runPhase(state: State, place: number, dt: number): void {
  const phase = PHASES[place];
  const { world, plan } = state;
  const { engine } = state.reader.catalog;
  const { steps, systems } = plan.phases[place];
  if (phase === "contact") state.edited = false;
  if (phase === "react") state.eventsAreFinal = true;
  state.dt = dt;
  engine.beforePhase(world, phase, systems);
  try {
    for (const step of steps) {
      // An earlier system of this phase may have switched this one off.
      if (state.plan !== plan && !state.plan.phases[place].systems.includes(step.system)) continue;
      step.member.context.dt = dt;
      if (state.probes.length > 0) runProbed(state, step, world, step.member.context);
      else runSystem(state, step, world, step.member.context);
    }
  } finally {
    engine.afterPhase(world, phase);
  }
  flush(state);
  for (const listener of state.phaseListeners) listener(phase, dt);
}

/** Runs the start of a tick, which catches up with edits, and then the phases before `end`. */
function runPhases(state: State, end: number): void {
  if (state.removed.size > 0) state.removed.clear();
  if (state.removedNames[0].size > 0 || state.removedNames[1].size > 0)
    state.removedNames = [new Map(), state.removedNames[0]];
  if (state.emitted.length > 0) state.emitted = [];
  if (state.finalEvents.size > 0) state.finalEvents.clear();
  state.eventsAreFinal = false;
  const { dt } = state.world;
  state.ticking = true;
  try {
    state.reader.catalog.engine.beginTick(state.world);
    if (state.edited) runPhase(state, CONTACT, 0);
    for (let place = 0; place < end; place++) runPhase(state, place, dt);
  } finally {
    state.ticking = false;
    state.dt = dt;
    flush(state);
  }
}

export function runTick(state: State): void {
  runPhases(state, DRAW);
  state.previousInput = state.input;
  state.tick++;
}

/** Only for a copy of a world, which is of no further use. */
export const catchUp = (state: State): void => runPhases(state, 0);

function runReadOnly(state: State, what: string, run: () => void): void {
  const { readOnly, failure } = state;
  state.readOnly = what;
  state.failure = undefined;
  try {
    run();
    const error = failureError(state);
    if (error) throw error;
  } finally {
    state.readOnly = readOnly;
    state.failure ??= failure;
  }
}

export function draw(state: State, pen: Pen, world: World = state.world): void {
  runReadOnly(state, "the draw phase", () => {
    for (const step of state.plan.phases[DRAW].steps) {
      runProbed(state, step, world, { ...step.member.context, dt: state.world.dt, pen });
    }
  });
}

export function previews(state: State): { plugin: string; preview: Preview }[] {
  const found: { plugin: string; preview: Preview }[] = [];
  runReadOnly(state, "a preview", () => {
    for (const member of state.plan.active) {
      const { name, plugin } = member.known;
      try {
        const preview = plugin.preview?.(state.world, { ...member.context, dt: state.world.dt } as never);
        if (preview) found.push({ plugin: name, preview });
      } catch (error) {
        noteFailure(state, name, member, error);
      }
    }
  });
  return found;
}

export function bindContactHooks(state: State): BoundContactHook[] {
  return state.plan.active.flatMap((member): BoundContactHook[] => {
    const { contact } = member.known.plugin;
    if (!contact) return [];
    const run: BoundContactHook["run"] = (pair) => {
      const { readOnly } = state;
      state.readOnly = "a contact hook";
      member.context.dt = state.dt;
      try {
        contact.run(state.world, pair, member.context as never);
      } catch (error) {
        noteFailure(state, member.known.name, member, error);
      }
      state.readOnly = readOnly;
    };
    return [{ component: contact.component, run }];
  });
}

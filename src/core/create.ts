// The two ways in, for a given engine.
import type { Engine } from "../../api/host.ts";
import type { Plugin } from "../../api/plugin.ts";
import { Catalog } from "../scene/catalog.ts";
import { deepFreeze, writePatch } from "../scene/entity.ts";
import { at, Fault, published, publishing } from "../scene/fault.ts";
import { Random } from "../scene/random.ts";
import { type ReadScene, readScene } from "../scene/scene.ts";
import { locate, parseJson, type SceneSource, textOf } from "../scene/text.ts";
import type { Scene } from "../scene/types.ts";
import { listOf, recordOf } from "../scene/values.ts";
import type { Simulation, SimulationOptions } from "./api.ts";
import { createAll } from "./edits.ts";
import { Member } from "./schedule/member.ts";
import { orderSystems, replacements } from "./schedule/order.ts";
import { makePlan } from "./schedule/plan.ts";
import { createState, simulationOf } from "./simulation.ts";

const readOptions = recordOf({ plugins: listOf((plugin) => plugin as Plugin, "a list of plugins") });

function catalogOf(engine: Engine, options: SimulationOptions): Catalog {
  return publishing(() => new Catalog(engine, at("options", () => readOptions(options)).plugins ?? []));
}

/** Reads a scene, and checks that its plugins can run together. */
function readRunnable(catalog: Catalog, input: unknown): ReadScene {
  const scene = readScene(catalog, input);
  const plugins = [...scene.present.keys()];
  orderSystems(catalog, plugins, scene.tidy.order ?? []);
  at("settings", () => replacements(plugins.filter((known) => scene.present.get(known)?.row[0])));
  return scene;
}

export function parseWith(engine: Engine, source: SceneSource, options: SimulationOptions = {}): Scene {
  const catalog = catalogOf(engine, options);
  const text = textOf(source);
  const json = parseJson(text);
  try {
    const { tidy, patches } = readRunnable(catalog, json);
    // Through JSON, so that the caller gets nothing frozen.
    return JSON.parse(JSON.stringify({ ...tidy, entities: patches?.map(writePatch) }));
  } catch (error) {
    throw published(error, error instanceof Fault ? locate(text, error) : undefined);
  }
}

export function createWith(engine: Engine, scene: Scene = {}, options: SimulationOptions = {}): Simulation {
  const catalog = catalogOf(engine, options);
  return publishing(() => {
    const { tidy, reader, present, drafts, generated } = readRunnable(catalog, scene);
    const { version: _version, plugins: _plugins, settings: _settings, order = [], ...notes } = tidy;
    const state = createState(reader);
    const members = [...present].map(([known, { row }]) => new Member(known, row));
    state.plan = makePlan(catalog, members, order);
    state.notes = deepFreeze(notes);
    state.random = new Random(notes.seed ?? 1, 0);
    state.generatedNames = generated;
    state.store.reserve(drafts.length);
    createAll(state, drafts);
    engine.created?.(state.world);
    return simulationOf(state);
  });
}

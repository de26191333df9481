// The two ways in, for a given engine.
import type { Engine } from "../../api/host.ts";
import type { Plugin } from "../../api/plugin.ts";
import { deepFreeze, writePatch } from "../scene/entity.ts";
import { at, Fault, published, publishing } from "../scene/fault.ts";
import { readScene } from "../scene/scene.ts";
import { locate, parseJson, type SceneSource, textOf } from "../scene/text.ts";
import type { Scene } from "../scene/types.ts";
import { listOf, recordOf } from "../scene/values.ts";
import type { Simulation, SimulationOptions } from "./api.ts";
import { createAll } from "./edits.ts";
import { Random } from "./random.ts";
import { Catalog } from "./schedule/catalog.ts";
import { Member } from "./schedule/member.ts";
import { makePlan } from "./schedule/plan.ts";
import { createState, simulationOf } from "./simulation.ts";

const readOptions = recordOf({ plugins: listOf((plugin) => plugin as Plugin, "a list of plugins") });

function catalogOf(engine: Engine, options: SimulationOptions): Catalog {
  return publishing(() => new Catalog(engine, at("options", () => readOptions(options)).plugins ?? []));
}

export function parseWith(engine: Engine, source: SceneSource, options: SimulationOptions = {}): Scene {
  const catalog = catalogOf(engine, options);
  const text = textOf(source);
  const json = parseJson(text);
  try {
    const { tidy, patches } = readScene(catalog, json);
    // Through JSON, so that the caller gets nothing frozen.
    return JSON.parse(JSON.stringify({ ...tidy, entities: patches?.map(writePatch) }));
  } catch (error) {
    throw published(error, error instanceof Fault ? locate(text, error) : undefined);
  }
}

export function createWith(engine: Engine, scene: Scene = {}, options: SimulationOptions = {}): Simulation {
  const catalog = catalogOf(engine, options);
  return publishing(() => {
    const { tidy, reader, present, drafts, generated } = readScene(catalog, scene);
    const { version: _version, plugins: _plugins, settings: _settings, order = [], ...notes } = tidy;
    const state = createState(reader);
    const members = [...present].map(([known, { row }]) => new Member(known, row));
    state.plan = makePlan(catalog, members, order);
    state.notes = deepFreeze(notes);
    state.random = new Random(notes.seed ?? 1, 0);
    state.generatedNames = generated;
    state.store.reserve(drafts.length);
    createAll(state, drafts);
    return simulationOf(state);
  });
}

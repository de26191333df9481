// The bundled plugins have nothing that a user lacks: each is copied out of the tree, with its imports turned to the
// package, then compiled, and run against a build of it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { build } from "vite";
import { beforeAll, expect, test } from "vitest";
import library from "../../vite.library.config.ts";
import { project, ROOT } from "../core/compile.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const listing = (folder) => readdirSync(join(ROOT, folder)).map((file) => `${folder}/${file}`);
const files = ["classic", "extras", "games"]
  .flatMap((folder) => listing(`systems/${folder}`))
  .filter((file) => !file.endsWith("/index.ts"));

const entryOf = (path) => (/\/(api|components)\//.test(path) && !path.includes("/helpers/") ? "carom" : "carom/extras");
const copyOf = (file) => read(file).replace(/ from "(\..*)";/g, (_, path) => ` from "${entryOf(path)}";`);

const { folder, compile } = project(Object.fromEntries(files.map((file) => [file, copyOf(file)])));
/** Node's own loader, as Vitest's would take "carom" to mean the sources. */
const load = createRequire(join(folder, "package.json"));

beforeAll(async () => {
  const { index, extras } = library.build.lib.entry;
  const lib = { ...library.build.lib, entry: { index, extras } };
  const options = { ...library.build, lib, outDir: join(folder, "dist") };
  await build({ ...library, root: ROOT, configFile: false, logLevel: "error", build: options });
  // A package may import itself by name, so this makes "carom" mean the build.
  writeFileSync(join(folder, "package.json"), read("package.json"));
});

test("every import is a name that the package exports", () => expect(compile({}, ["systems"])).toBe(""));

/** Plays a little of everything, and gives the bodies at the end. */
function play(scene, plugins) {
  const sim = load("carom").createSimulation(scene, { plugins });
  for (const [x, down, keys] of [
    [1, true, []],
    [1.4, true, ["ArrowUp"]],
    [1.4, false, ["Space"]],
    [1, false, []],
  ]) {
    sim.input({ pointer: { x, y: 1, down }, keys });
    sim.step(20);
  }
  return sim.toScene().entities.flatMap(({ name, mass }) => (mass ? Object.values(sim.body(name)) : []));
}

/** Counts its calls, and runs a draw system within the tick, as the package has no screen. */
function counted(plugin, count) {
  const pen = new Proxy({ pixel: 0.01, bounds: {} }, { get: (known, key) => known[key] ?? (() => {}) });
  const run = (inner) => (world, more, context) => count(inner(world, context ? more : { ...more, pen }, context));
  const draws = { phase: "react", name: "copy's drawing", before: [], after: [] };
  return {
    ...plugin,
    systems: plugin.systems?.map((system) => ({
      ...system,
      ...(system.phase === "draw" && draws),
      run: run(system.run),
    })),
    contact: plugin.contact && { ...plugin.contact, run: run(plugin.contact.run) },
  };
}

/** Two balls that land on a floor and on each other, with the plugin's component on whichever can take it. */
function sceneFor({ name, components = [] }) {
  const own = (onBall) =>
    Object.fromEntries(
      components
        .filter(({ needs = [] }) => onBall === (needs.length !== 1 || needs[0].name !== "collider"))
        .map(({ name, fields }) => [
          name,
          { ...(fields.entity && { entity: { mass: {}, collider: { radius: 0.1 } } }), ...(fields.a && { a: "ball" }) },
        ]),
    );
  const ball = (x, y, vx) => ({ position: [x, y], velocity: [vx, 0], mass: {}, collider: { radius: 0.2 } });
  return {
    settings: { [name]: {}, ...(name.startsWith("classic-") && { classic: {} }) },
    entities: [
      { collider: { shape: "plane" }, ...own(false) },
      { name: "ball", ...ball(0.9, 0.5, 1), ...own(true) },
      ball(1.6, 0.7, -1),
    ],
  };
}

test.each(files)("a copy of %s runs as the bundled one does", (file) => {
  const copy = file.replace(/ts$/, "js");
  writeFileSync(join(folder, copy), transformSync(copyOf(file), { loader: "ts" }).code);
  const plugin = load(`./${copy}`).default;
  const scene = sceneFor(plugin);
  let calls = 0;
  const got = play(scene, [counted(plugin, () => calls++)]);
  expect(calls).toBeGreaterThan(0);
  expect(got).toEqual(play(scene, []).map((value) => expect.closeTo(value, 9)));
});

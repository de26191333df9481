import { createSimulation } from "carom";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { layer, objects, properties, tileset, tmx } from "../import/files.ts";
import { ball, floor } from "../lab/scenes.ts";
import { setUp } from "./harness.ts";

const drop = { version: 1, entities: [floor, ball("ball", 0, 2.1)] };
const stage = (name, target, within) => ({ name, checkpoint: { body: "ball", target, within } });
const bell = (x, y) => ({ name: "bell", position: { x, y }, collider: { shape: "circle", radius: 0.1, sensor: true } });
const withMore = (...entities) => ({ ...drop, entities: [...drop.entities, ...entities] });

const plugin = (body, head = "") => `import { definePlugin, Force } from "carom";
${head}
export default definePlugin({ name: "tow", params: { newtons: { default: 2 } }, systems: [{ phase: "forces",
  run(world, { params }) { const force = world.columns(Force), e = world.indexOf("ball"); ${body} } }] });`;
const TOW = "force.x[e] += params.newtons;";

let cli: Awaited<ReturnType<typeof setUp>>;
beforeAll(async () => {
  cli = await setUp();
  cli.write("drop.json", drop);
  cli.write("tow.js", plugin(TOW));
});
afterAll(() => cli.tearDown());

test("--version and --help", () => {
  expect(cli.run("--version")).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
  expect(cli.run("--help").stdout).toMatch(/play.*run.*check.*sweep.*three-balls/s);
  expect(cli.run("check --help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--shake METRES") });
  expect(cli.run("")).toMatchObject({ status: 2, stdout: "" });
});

test.each([
  ["chek drop.json", 'Did you mean "check"?'],
  ["run three-bals", 'Did you mean "three-balls"?'],
  ["run drop.json --second 1", 'Did you mean "--seconds"?'],
  ["run drop.json --seconds -1", '--seconds: expected a number of 0 or more, got "-1"'],
  ["run drop.json --csv --svg x", "--csv needs a value"],
  ["run drop.json --csv drop.json", "would overwrite drop.json"],
  ["run drop.json --svg no/where.svg", "cannot write no/where.svg"],
  ["run drop.json --body bal", 'Did you mean "ball"?'],
  ["run drop.json --plugin none.ts", "there is no file none.ts"],
  ["check drop.json", "has no checkpoints"],
  ["check drop.json --runs 5", "--runs needs --shake"],
  ["sweep drop.json --vary ball.mass.kg --from 1 --to -1 --measure energy", "kg"],
  ["sweep drop.json --vary gravity.y --from 0 --to 1 --measure ball.height", 'no number "height"'],
])("carom %s is refused", (line, message) => {
  expect(cli.run(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

describe("run", () => {
  test("ends where the library does, whatever the file's encoding", () => {
    const sim = createSimulation(drop);
    sim.step(90);
    cli.write("wide.json", Buffer.from(`\ufeff// A note\r\n${JSON.stringify(drop)}`, "utf16le"));
    const bodies = JSON.parse(JSON.stringify([{ name: "ball", ...sim.body("ball") }]));
    expect(cli.run("run wide.json --seconds 1.5 --json").json).toEqual({
      time: 1.5,
      tick: 90,
      hash: sim.hash(),
      bodies,
    });
    expect(cli.run("run three-balls --seconds 1").stdout).toMatch(/rubber.*\nsteel.*\nputty/);
  });

  test("a fault in the scene has its file, line and path", () => {
    cli.write("bad.json", '{ "entities": [\n  { "collider": { "radius": -1 } }\n] }');
    const { status, json } = cli.run("run bad.json --json");
    expect(status).toBe(2);
    expect(json.error).toMatch(/^bad.json: line 2, column \d+, entities\[0\].collider.radius/);
  });

  test("writes the paths and a picture, in which names stay text", () => {
    cli.write("odd.json", { entities: [floor, ball("=cmd", 0, 2.1, { appearance: { label: "<b>" } })] });
    expect(cli.run("run odd.json --seconds 0.5 --csv paths.csv --svg end.svg").status).toBe(0);
    const rows = cli.read("paths.csv").trimEnd().split("\r\n");
    expect([rows.length, rows[1]]).toEqual([32, "0,'=cmd,0,2.1,0,0,0,0"]);
    expect(Number(rows[31].split(",")[3])).toBeCloseTo(2.1 - 4.9 / 4, 9);
    expect(cli.read("end.svg")).toMatch(/^<svg.*<polyline.*<circle.*&#60;b&#62;/s);
  });
});

describe("--plugin", () => {
  const xAfter = (line) => cli.run(`${line} --seconds 0.5 --json`).json.bodies[0].x;

  test("takes JavaScript, and TypeScript with siblings however they are spelt, and keeps logs out of the JSON", () => {
    cli.write("game/a.ts", "export enum A { Value = 1 }");
    cli.write("game/b.ts", 'import { math } from "carom"; export const b: number = math.cos(0);');
    cli.write("game/c.json", "2");
    const head = 'import { A } from "./a"; import { b } from "./b.js"; import c from "./c.json"; console.log("hi");';
    cli.write("game/tow.ts", plugin("force.x[e] += (A.Value + b + c) as number;", head));
    expect(xAfter("run drop.json --plugin tow.js")).toBeCloseTo(0.25, 9);
    expect(xAfter("run drop.json --plugin game/tow.ts")).toBeCloseTo(0.5, 9);
  });

  test.each([
    [plugin("const = 1;"), 2, /broken.ts:4:\d+: /],
    [plugin("Mas;", 'import { Mas } from "carom";'), 2, /broken.ts:2:10: "carom" has no export named "Mas"/],
    ["export const tow = 1;", 2, /broken.ts: expected `export default definePlugin/],
    [plugin("", 'throw new Error("early");'), 2, /early\n.*broken.ts:2/],
    [plugin('if (world.tick === 7) throw new Error("late");'), 1, /"tow" threw: late\n.*broken.ts:4.*\n.*tick was 7/],
    [plugin("force.y[e] = 0 / 0;"), 1, /"tow" wrote NaN to force.y of "ball"/],
  ])("a broken one says where (%#)", (source, status, message) => {
    cli.write("broken.ts", source);
    expect(cli.run("run drop.json --plugin broken.ts")).toMatchObject({
      status,
      stderr: expect.stringMatching(message),
    });
  });

  test("code in a scene runs only with --allow-code", () => {
    const code = { "tow.ts": plugin(TOW, 'console.log("IT RAN");') };
    cli.write("needs.json", { ...drop, code, plugins: ["tow"] });
    cli.write("holds.json", { ...drop, CODE: code });
    for (const [line, status] of [
      ["run needs.json", 2],
      ["play needs.json", 2],
      ["run holds.json", 0],
    ]) {
      const result = cli.run(line);
      expect(result).toMatchObject({ status, stderr: expect.stringContaining("--allow-code") });
      expect(result.stderr).not.toContain("IT RAN");
    }
    expect(xAfter("run needs.json --allow-code")).toBeCloseTo(0.25, 9);
  });
});

describe("check", () => {
  test("exits with 0 when all pass, and with 1 and the closest approach on a miss", () => {
    cli.write("good.json", withMore(bell(0, 1.5), stage("Lands", "floor", 1), stage("Rings", "bell", 2)));
    cli.write("high.json", withMore(bell(0, 1.8), stage("Lands", "floor", 1), stage("Rings", "bell", 2)));
    const good = cli.run("check good.json --json");
    expect(good.status).toBe(0);
    expect(good.json).toEqual({
      passed: true,
      checkpoints: [
        { name: "Lands", passed: true, time: expect.closeTo(0.65, 9) },
        { name: "Rings", passed: true, time: expect.closeTo(1.03, 1) },
      ],
    });
    const high = cli.run("check high.json");
    expect(high.status).toBe(1);
    expect(high.stdout).toContain('MISS  Rings  missed: "ball" came within 0.22 m of "bell" at 1.15 s');
    expect(cli.run("check good.json --seconds 0.8")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("cut off"),
    });
  });

  test("--shake counts the survivors of each stage, on any number of threads", () => {
    cli.write("edge.json", withMore(bell(0.1999, 0.5), stage("Lands", "floor", 1), stage("Grazes", "bell", 1)));
    const line = "check edge.json --shake 0.05 --runs 40 --json";
    const { status, json } = cli.run(`${line} --jobs 1`);
    expect([status, json.passed, json.checkpoints[0].survived]).toEqual([1, false, 40]);
    expect(json.shake.survived).toBeGreaterThan(10);
    expect(json.shake.survived).toBeLessThan(30);
    expect(json.checkpoints[1].survived).toBe(json.shake.survived);
    expect(cli.run(`${line} --jobs 3`).json).toEqual(json);
  });
});

describe("sweep", () => {
  test("tabulates and plots a field of an entity", () => {
    const line = "sweep drop.json --vary ball.material.restitution --from 0.5 --to 0.9 --runs 5 --seconds 1";
    const { json } = cli.run(`${line} --measure energy --measure max:ball.position.y --csv s.csv --svg s.svg --json`);
    expect(json.runs.map(({ value }) => value)).toEqual([0.5, 0.6, 0.7, 0.8, 0.9]);
    for (const { value, outcomes } of json.runs) {
      expect(outcomes).toEqual({
        energy: expect.closeTo(9.8 * (0.1 + 2 * value * value), 6),
        "max:ball.position.y": 2.1,
      });
    }
    expect(cli.read("s.csv")).toMatch(/^ball.material.restitution,energy \(J\),max:ball.position.y \(m\)\r\n0.5,/);
    expect(cli.read("s.svg").match(/<circle/g)).toHaveLength(10);
  });

  test("varies a plugin's parameter in the workers, and names the value at which it fails", () => {
    const line = "sweep drop.json --vary tow.newtons --from -4 --to 4 --runs 3 --seconds 0.5 --measure ball.position.x";
    expect(cli.run(`${line} --plugin tow.js`).stdout).toMatch(/-4 +-0.5\n +0 +0\n +4 +0.5\n$/);
    cli.write("divide.js", plugin("force.x[e] = 1 / params.newtons;"));
    expect(cli.run(`${line} --plugin divide.js`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("With tow.newtons at 0: "),
    });
  });
});

describe("level files", () => {
  const crate = `<object name="crate" x="12" y="0" width="6" height="6">${properties({ bodyType: "dynamic", restitution: 0 })}</object>`;
  const lands = `<object name="Lands">${properties({ checkpoint: '{ "body": "crate", "target": "Ground" }' })}<point/></object>`;
  const ground = layer([
    [0, 0, 0],
    [0, 0, 0],
    [1, 1, 1],
  ]);
  beforeAll(() => {
    cli.write("maps/cave.tmx", tmx(ground + objects(crate + lands), '<tileset firstgid="1" source="../tiles.tsx"/>'));
    cli.write("tiles.tsx", tileset());
  });

  test("import writes a readable scene that runs as the level does", () => {
    expect(cli.run("import maps/cave.tmx --solid Ground --out cave.json")).toMatchObject({ status: 0, stderr: "" });
    expect(cli.read("cave.json")).toContain('\n  "yDown": true,\n');
    const { hash, bodies } = cli.run("run maps/cave.tmx --solid Ground --seconds 1 --svg cave.svg --json").json;
    expect(bodies[0].y).toBeCloseTo(17, 1);
    expect(cli.run("run cave.json --seconds 1 --json").json.hash).toBe(hash);
    // With y down, the ground is in the bottom third of the picture.
    const heights = /<polygon points="([^"]*)"/
      .exec(cli.read("cave.svg"))[1]
      .split(" ")
      .map((point) => Number(point.split(",")[1]));
    expect([Math.min(...heights), Math.max(...heights)]).toEqual([600, 900]);
  });

  test("check and sweep take one too, and warnings go to standard error", () => {
    expect(cli.run("check maps/cave.tmx --solid Ground").status).toBe(0);
    const sweep =
      "sweep maps/cave.tmx --vary gravity.y --from 0 --to 2 --runs 2 --seconds 1 --measure crate.position.y --json";
    const { json, stderr } = cli.run(sweep);
    expect(json.runs.map(({ outcomes }) => outcomes["crate.position.y"])).toEqual([3, expect.closeTo(4, 3)]);
    expect(stderr).toMatch(/Left out all tiles.*"Ground"/);
  });

  test.each([
    ["import maps/cave.tmx --out tiles.tsx", "would overwrite"],
    ["import drop.json", "a scene already"],
    ["run tiles.tsx", "tiles.tsx: line 1, column 1, tileset: this is a Tiled tileset"],
    ["run drop.json --solid Ground", "--solid is for a level editor's file"],
  ])("carom %s is refused", (line, message) => {
    expect(cli.run(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});

test("--seconds follows the scene's tick rate", () => {
  cli.write("fast.json", { ...drop, tickRate: 240 });
  expect(cli.run("run fast.json --seconds 0.5 --json").json).toMatchObject({ tick: 120, time: 0.5 });
  const sweep =
    "sweep fast.json --vary gravity.y --from -1 --to -9.8 --runs 2 --seconds 1 --measure ball.velocity.y --json";
  const [{ vy }] = cli.run("run fast.json --seconds 1 --json").json.bodies;
  expect(cli.run(sweep).json.runs[1].outcomes["ball.velocity.y"]).toBe(vy);
});

test("all that plugins log in a sweep arrives, and a scene's escape codes never do", () => {
  const name = "\u001b[2J\u009b2J\u202e";
  cli.write("loud.js", plugin('console.log("seen", world.nameOf(world.query(Force)[0]));'));
  cli.write("loud.json", { name, entities: [ball(name, 0, 0)] });
  const { stderr } = cli.run(
    "sweep loud.json --plugin loud.js --vary gravity.y --from 0 --to 1 --runs 4 --seconds 2 --measure energy --jobs 2",
  );
  expect(stderr.match(/^seen/gm).length).toBeGreaterThanOrEqual(4 * 120);
  const { stdout, json } = cli.run("run loud.json --seconds 0 --json");
  expect(json.bodies[0].name).toBe(name);
  for (const text of [stderr, stdout, cli.run("run loud.json --seconds 0").stdout])
    expect(text).not.toMatch(/[^\n -~\ufffd]/);
});

test("a plugin and its dependencies find the files beside them", () => {
  cli.write("node_modules/tables/index.js", 'module.exports = +require("fs").readFileSync(__dirname + "/pull.txt");');
  cli.write("node_modules/tables/pull.txt", "2");
  cli.write("kit/scale.txt", "3");
  const head = `import pull from "tables"; import { readFileSync } from "node:fs";
    const scale: number = +readFileSync(new URL("scale.txt", import.meta.url));`;
  cli.write("kit/tow.ts", plugin("force.x[e] += pull * scale;", head));
  expect(cli.run("run drop.json --plugin kit/tow.ts --seconds 0.5 --json").json.bodies[0].vx).toBeCloseTo(3, 6);
});

import { describe, expect, test } from "vitest";
import { Appearance, Collider, Mass, Material, Rod, Trail } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";
import { inspect } from "../../src/core/inspect.ts";
import { CaromError } from "../../src/scene/error.ts";
import { ball, create, parse, thrown } from "../core/toy.ts";

const CLEAN = {
  version: 1,
  name: "Café ☕",
  settings: { gravity: { y: -1.5, enabled: true } },
  presets: { material: { felt: { preset: "wood", restitution: 0.85 } } },
  entities: [
    { name: "ramp", collider: { shape: "segment", from: [0, 1], to: [2, 0] }, material: "felt" },
    { name: "ball", mass: { kg: 2, fixedRotation: true }, appearance: { color: "#ff6347" } },
  ],
};
const text = JSON.stringify(CLEAN, null, 2);
const utf16 = (text) => Buffer.from(text, "utf16le");

describe("text as people save and type it", () => {
  test.each([
    ["a byte order mark", `\ufeff${text}`],
    ["UTF-8", Buffer.from(text)],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`)],
    ["an ArrayBuffer", new TextEncoder().encode(text).buffer],
    ["UTF-16", utf16(`\ufeff${text}`)],
    ["UTF-16, big-endian", utf16(`\ufeff${text}`).swap16()],
    ["UTF-16 with no mark", utf16(text)],
    ["UTF-16, big-endian, with no mark", utf16(text).swap16()],
    ["a code fence", `\n\`\`\`jsonc\n${text}\n\`\`\`\n`],
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["comments", `// A scene\n${text.replaceAll(",\n", ", /* why */ // and why\n")}`],
    ["trailing commas", text.replace(/(\S)(\n *[\]}])/g, "$1,$2")],
    ["capitals in keys", text.replace(/"\w+":/g, (key) => key.toUpperCase())],
    ["capitals in choices", text.replace('"segment"', '" Segment"').replace(': "felt"', ': "FELT"')],
    ["quoted values", text.replace(/: (-?[\d.]+|true)/g, ': "$1"')],
    ["a point as an object", JSON.stringify(CLEAN).replace("[0,1]", '{"Y":1,"x":"0"}')],
    ...["Tomato", "#FF6347", "#ff6347ff", "rgb(255, 99, 71)", "RGB(255 99 71)", "hsl(9.1 100% 63.9%)"].map((color) => [
      color,
      text.replace("#ff6347", color),
    ]),
  ])("%s", (name, source) => {
    const felt = name === "capitals in keys" ? "FELT" : "felt";
    expect(parse(source)).toEqual(JSON.parse(text.replaceAll("felt", felt)));
  });

  test.each([
    ['{"entities": [\r\n  {"mass": {"kg": -1}}]}', 2, 19, "entities[0].mass.kg", "expected a number above 0, got -1"],
    ['{"Entities": [{"MASS": {"kg": "1,5"}}]}', 1, 31, "entities[0].MASS.kg", "decimal point"],
    ['{"entities": [{"colider": {}}]}', 1, 16, "entities[0].colider", 'Did you mean "collider"?'],
    ['{"entities": [{"material": {"restitutoin": 1}}]}', 1, 29, "entities[0].material.restitutoin", '"restitution"?'],
    ['{"entities": [{"material": "ruber"}]}', 1, 28, "entities[0].material", 'Did you mean "rubber"?'],
    ['{"entities": [{"Collider": {}}]}', 1, 28, "entities[0].collider.radius", "above 0"],
    ['{"entities": [{"position": {"x": 1, "X": 2}}]}', 1, 37, "entities[0].position.X", "given twice"],
    ['{"entities": [{}, {"position": {"x": 1, "x": 2}}]}', 1, 41, "entities[1].position.x", "given twice"],
    ['{"entities": [{"name": "a"},\n{"name": "a"}]}', 2, 10, "entities[1].name", "taken by entities[0]"],
    ['{"entities": [{"name": "ball"}, {"rod": {"a": "bal"}}]}', 1, 47, "entities[1].rod.a", 'Did you mean "ball"?'],
    ['{"entities": [{"position": {"x": 1e999}}]}', 1, 34, "entities[0].position.x", "finite"],
    ['{"entities": [{"position": {"x": ""}}]}', 1, 34, "entities[0].position.x", 'got ""'],
    ['{"entities": [{"appearance": {"color": "#0008"}}]}', 1, 40, "entities[0].appearance.color", "opacity"],
    ['{"entities": [{"sail": {}}], "plugins": ["breeze"]}', 1, 42, "plugins[0]", "not loaded"],
    ['{"settings": {"gravty": {}}}', 1, 15, "settings.gravty", 'Did you mean "gravity"?'],
    ['{"novelty": 1, "version": 2}', 1, 27, "version", "newer"],
    ['{"order": ["gravit"]}', 1, 12, "order[0]", 'Did you mean "gravity"?'],
    ['{"featured": [{"plugin": "gravity", "field": "z"}]}', 1, 46, "featured[0].field", 'unknown field "z"'],
    ['{"controls": [{"label": "Go"}]}', 1, 15, "controls[0]", "needs keys"],
    ['{"view": {"x": 0, "y": 0, "width": 1}}', 1, 10, "view.height", "got nothing"],
    ['{"__proto__": {"name": "x"}}', 1, 2, "__proto__", "unknown key"],
    ['{"name": "a"\n "seed": 1}', 2, 2, "name", "expected a comma"],
    ['```json\n{"seed": NaN}\n```', 2, 10, "seed", "a finite number"],
    ['{"seed": None}', 1, 10, "seed", "in lower case"],
    ["{name: 1}", 1, 2, "", "double quotes"],
    ['{"name": “a”}', 1, 10, "name", "straight double quotes"],
    ['{"seed":\u00a01}', 1, 9, "seed", "U+00A0"],
    ['{"entities": [{}', 1, 17, "entities", "the text ends here"],
    ["", 1, 1, "", "the text ends here"],
    ["[]", 1, 1, "", "expected a scene"],
    [Buffer.from('{\n"name": "Café"}', "latin1"), 2, 13, "", "Save the file as UTF-8"],
  ])("a fault in %s is placed and explained", (source, line, column, path, message) => {
    const error = thrown(() => parse(source));
    expect(error).toBeInstanceOf(CaromError);
    expect(error).toMatchObject({ line, column, path, message: expect.stringContaining(message) });
  });
});

test("[x, y] stands for those two fields, where there are such", () => {
  expect(parse('{"entities": [{"position": [1, "2"]}]}').entities).toEqual([{ position: { x: 1, y: 2 } }]);
  expect(() => parse('{"entities": [{"position": [1, true]}]}')).toThrow("column 28, entities[0].position.y");
  for (const entity of [{ position: [1, 2, 3] }, { mass: [1, 2] }]) {
    expect(() => create({ entities: [entity] })).toThrow("expected an object");
  }
});

describe("limits", () => {
  test("64 MB, as bytes or as the bytes of text", () => {
    const over = 64 * 2 ** 20 + 1;
    for (const source of [new Uint8Array(over), " ".repeat(over), "€".repeat(over / 3 + 1)]) {
      expect(() => parse(source)).toThrow("64 MB");
    }
  });

  test("64 MB, in what a short pattern would grow to", () => {
    const points = Array.from({ length: 1000 }, (_, i) => [i, { random: [0, 1] }]);
    for (const entity of [{ name: "x".repeat(1000) }, { collider: { shape: "chain", points } }]) {
      expect(() => create({ entities: [{ repeat: 250_000, ...entity }] })).toThrow("entities[0]: written out");
    }
  });

  test("32 levels, in text and in objects", () => {
    const nested = (levels) => `{"name":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}`;
    expect(() => parse(nested(32))).toThrow("expected text");
    for (const levels of [33, 1e6]) expect(() => parse(nested(levels))).toThrow("limit of 32");
    const endless = { maker: {} };
    endless.maker.makes = endless;
    expect(() => create({ entities: [endless] }, [making])).toThrow("limit of 32");
  });

  test("250,000 entities, however they are made", () => {
    const lists = [
      [{ repeat: 250_001 }],
      [{ repeat: { rows: 1e200, grow: 1 } }],
      [{ repeat: 250_000 }, {}],
      new Array(1e9),
    ];
    for (const entities of lists) expect(() => create({ entities })).toThrow("250,000");
    expect(() => parse(`{"entities": [${"{},".repeat(250_001)} and the rest is never read`)).toThrow("250,000");
    const full = create({ entities: [{ repeat: 249_999 }] });
    full.spawn({});
    expect(() => full.spawn({})).toThrow("250,000");
  });
});

const Maker = defineComponent("maker", { makes: { type: "template" } });
const making = { name: "making", components: [Maker] };

describe("patterns", () => {
  const places = (repeat) => {
    const sim = create({ entities: [{ position: { x: 10 }, repeat }] });
    return inspect(sim)
      .names()
      .map((name) => `${sim.body(name).x},${sim.body(name).y}`)
      .join(" ");
  };

  test("rows, grids and triangles", () => {
    const steps = { step: [2, 0], rowStep: [0, 1] };
    expect(places({ count: 3, step: [2, 1] })).toBe("10,0 12,1 14,2");
    expect(places({ ...steps, count: 2, rows: 3, stagger: true })).toBe("10,0 12,0 11,1 13,1 10,2 12,2");
    expect(places({ ...steps, rows: 3, grow: 1 })).toBe("10,0 9,1 11,1 8,2 10,2 12,2");
    expect(places({ ...steps, count: 2, rows: 2, grow: -1 })).toBe("10,0 12,0 11,1");
    expect(() => places({ count: 2, rows: 3, grow: -1 })).toThrow("runs out");
  });

  test("numbered names, ramps and cycles", () => {
    const link = { name: "link", repeat: 3, mass: { kg: { ramp: [1, 2] } }, material: { cycle: ["ice", "wood"] } };
    const rods = {
      name: "{n}/rod",
      repeat: 2,
      rod: { a: "link-{n}", b: "link-{n+1}" },
      appearance: { label: "{N-1}" },
    };
    const sim = create({ entities: [rods, link] });
    const links = ["link-1", "link-2", "link-3"];
    expect(links.map((name) => sim.get(name, Mass).kg)).toEqual([1, 1.5, 2]);
    expect(links.map((name) => inspect(sim).presetOf(name, Material))).toEqual(["ice", "wood", "ice"]);
    expect([sim.get("2/rod", Rod).a, sim.get("2/rod", Rod).b, sim.get("2/rod", Appearance).label]).toEqual([
      ...links.slice(1),
      "1",
    ]);
    expect(() => create({ entities: [{ mass: { kg: { ramp: [1, 2] } } }] })).toThrow('has "repeat"');
  });

  test("random values follow the seed, stay in range, and ignore the order of keys", () => {
    const parts = {
      material: { friction: { random: [0.25, 0.5] } },
      trail: { length: { random: [1, 3] } },
      collider: { shape: "segment", from: [{ random: [-2, -1] }, 0] },
    };
    const crowd = (seed, parts) => create({ seed, entities: [{ repeat: 200, ...parts }] });
    const sim = crowd(1, parts);
    const all = (component) =>
      inspect(sim)
        .names()
        .map((name) => sim.get(name, component));
    expect(new Set(all(Trail).map(({ length }) => length))).toEqual(new Set([1, 2, 3]));
    expect(all(Material).every((m) => m.staticFriction === m.kineticFriction && m.staticFriction >= 0.25)).toBe(true);
    expect(new Set(all(Collider).map(({ from }) => Math.floor(from[0] * 4))).size).toBe(4);
    expect(crowd(1, Object.fromEntries(Object.entries(parts).reverse())).hash()).toBe(sim.hash());
    expect(crowd(2, parts).toScene().entities).not.toEqual(sim.toScene().entities);
    expect(create(sim.toScene()).hash()).toBe(sim.hash());
    expect(() => crowd(1, { mass: { kg: { random: [0, 1] } } })).toThrow(
      "entities[0].mass.kg.random[0]: expected a number above 0",
    );
  });

  test("a template is checked at once and drawn at each spawn", () => {
    const maker = (makes) => create({ entities: [{ name: "m", maker: { makes } }] }, [making]);
    expect(() => maker({ collider: {} })).toThrow("entities[0].maker.makes.collider.radius");
    const sim = maker({ Mass: { kg: { Random: ["1", 2] } } });
    const { makes } = sim.get("m", Maker);
    expect(makes).toEqual({ mass: { kg: { random: [1, 2] } } });
    expect(sim.get(sim.spawn(makes), Mass).kg).not.toBe(sim.get(sim.spawn(makes), Mass).kg);
  });
});

describe("toScene", () => {
  test("writes what differs from defaults and presets, and keeps the notes", () => {
    const notes = {
      $schema: "scene.schema.json",
      hint: "Try it.",
      seed: 5,
      view: { x: 0, y: 1, width: 2, height: 3 },
      controls: [{ label: "Moon", keys: "KeyM", configure: { gravity: { y: -1.6 } }, set: { a: { material: "ice" } } }],
      featured: [{ entity: "a", component: "mass", field: "kg" }],
      plot: "energy",
      code: { "mine.ts": "throw 1" },
      presets: { material: { felt: { restitution: 0.85 } } },
    };
    const sim = create({ ...notes, entities: [ball("a", { material: "felt", position: { x: 0 } })] });
    sim.set("a", { material: { friction: 0.5 }, velocity: { spin: 2 } });
    sim.configure("friction", { enabled: false });
    expect(sim.toScene()).toStrictEqual({
      version: 1,
      ...notes,
      settings: { friction: { enabled: false } },
      entities: [
        {
          name: "a",
          velocity: { spin: 2 },
          mass: {},
          material: { preset: "felt", staticFriction: 0.5 },
          collider: { shape: "circle", radius: 0.1 },
        },
      ],
    });
  });

  test("refuses a number that a file cannot hold, and leaves out an endless default", () => {
    const Life = defineComponent("life", { seconds: { default: Infinity } });
    const sim = create({ entities: [ball("a", { life: {} })] }, [{ name: "ageing", components: [Life] }]);
    sim.set("a", { life: sim.get("a", Life) });
    expect(sim.toScene().entities[0].life).toEqual({});
    inspect(sim).world.columns(Mass).kg[sim.indexOf("a")] = Number.NaN;
    expect(() => sim.toScene()).toThrow("a.mass.kg: expected a finite number, got NaN");
  });
});

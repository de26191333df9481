// The JSON that R.U.B.E. exports, which is a Box2D world.
import { math } from "../../../api/math.ts";
import type { Point } from "../../../components/schema.ts";
import { numberReader } from "../../scene/values.ts";
import { isEmpty, withoutZeros } from "../colliders.ts";
import type { Data } from "../data.ts";
import { filterOf } from "../filter.ts";
import { apply, rotation } from "../geometry/matrix.ts";
import { circle, type Shape } from "../geometry/shapes.ts";
import type { Fixture, Frame, Level } from "../level.ts";
import { merged } from "../properties.ts";
import { readJoints } from "./joints.ts";
import { massOf } from "./mass.ts";
import type { JointedBody } from "./springs.ts";
import { amount, customProperties, float, readVertices, short, vector } from "./values.ts";

const BODY_TYPES = ["static", "kinematic", "dynamic"] as const;
const readType = numberReader({ min: 0, max: 2, integer: true });
/** Stored mass data that is further than this from the fixtures' own was set by hand. */
const MASS_TOLERANCE = 1e-3;

const edge = (from: Point, to: Point): Shape => ({ kind: "round", from, to, radius: 0 });

function shapeOf(fixture: Data): Shape | undefined {
  const kind = ["circle", "edge", "polygon", "chain", "loop"].find((key) => fixture.has(key));
  if (!kind) return undefined;
  const data = fixture.child(kind);
  if (kind === "circle") return circle(vector(data, "center"), amount(data, "radius"));
  if (kind === "edge") return edge(vector(data, "vertex1"), vector(data, "vertex2"));
  const points = data.read("vertices", readVertices);
  if (kind !== "polygon") return { kind: "line", points, loop: kind === "loop" };
  return points.length === 2 ? edge(points[0], points[1]) : { kind: "area", rings: [points] };
}

function readFixtures(body: Data, owner: string, level: Level): Fixture[] {
  return body.children("fixture").flatMap((fixture) => {
    const name = fixture.text("name");
    const shape = shapeOf(fixture);
    if (!shape) {
      level.warnings.leaveOut("fixtures with no shape", name || owner);
      return [];
    }
    const keys: Parameters<typeof filterOf>[1] = ["filter-categoryBits", "filter-maskBits", "filter-groupIndex"];
    const collider = {
      ...(fixture.flag("sensor") && { sensor: true }),
      ...filterOf(fixture, keys, 0xffff, owner, level.warnings),
    };
    const material = {
      restitution: amount(fixture, "restitution"),
      friction: amount(fixture, "friction"),
      rollingFriction: 0,
    };
    const own = { density: amount(fixture, "density"), components: { material, collider } };
    return { shape, name, traits: merged(own, level.properties.read(customProperties(fixture), name || owner)) };
  });
}

function readBody(body: Data, level: Level): JointedBody {
  const name = body.text("name") || "body";
  const bodyType = BODY_TYPES[body.read("type", readType, 0)];
  const custom = level.properties.read(customProperties(body), name);
  // A body's custom properties are meant to change its fixtures, which always have values of their own.
  const { material = {} } = custom.components ?? {};
  let fixtures = readFixtures(body, name, level).map((fixture) => ({
    ...fixture,
    traits: merged(fixture.traits ?? {}, { components: { material } }),
  }));

  const found = massOf(fixtures);
  const stored = bodyType === "dynamic" ? amount(body, "massData-mass") : 0;
  // Box2D gives 1 kg, and no turning, to a body whose fixtures weigh nothing.
  const kg = stored || found.kg || 1;
  if (found.kg > 0 && stored > 0) {
    const [x, y] = vector(body, "massData-center");
    const size = Math.sqrt(amount(body, "massData-I") / stored) || 1;
    if (math.hypot(x - found.centre[0], y - found.centre[1]) > MASS_TOLERANCE * size) {
      level.warnings.leaveOut("the centre of mass that was set by hand for", name);
    }
    if (Math.abs(stored / found.kg - 1) > MASS_TOLERANCE) {
      fixtures = fixtures.map(({ traits, ...fixture }) => ({
        ...fixture,
        traits: { ...traits, density: ((traits.density ?? 0) * stored) / found.kg },
      }));
    }
  }
  const cannotTurn = body.flag("fixedRotation") || (found.kg === 0 && float(body, "massData-I") === 0);
  const gravityScale = float(body, "gravityScale", 1);
  const mass = {
    ...(found.kg === 0 && { kg }),
    ...(cannotTurn && { fixedRotation: true }),
    ...(gravityScale !== 1 && { gravityScale }),
    ...withoutZeros({ linearDamping: amount(body, "linearDamping"), spinDamping: amount(body, "angularDamping") }),
  };
  const [x, y] = vector(body, "position");
  const pose = { x, y, angle: float(body, "angle") };
  const isDynamic = bodyType === "dynamic";
  // Box2D starts a body with the velocity of its origin, and ours is that of its centre of mass.
  const [armX, armY] = isDynamic ? apply(rotation(pose.angle), found.centre) : [0, 0];
  const [[vx, vy], spin] = [vector(body, "linearVelocity"), float(body, "angularVelocity")];
  const velocity = withoutZeros({ x: short(vx - spin * armY), y: short(vy + spin * armX), spin });
  const traits = merged({ bodyType, components: { mass, ...(!isEmpty(velocity) && { velocity }) } }, custom);
  return {
    name: level.add({ name, source: body, pose, traits, fixtures }),
    pose,
    centre: found.centre,
    invMass: isDynamic ? 1 / kg : 0,
    invInertia: isDynamic && !cannotTurn && found.gyration > 0 ? 1 / (kg * found.gyration) : 0,
  };
}

export function readRube(world: Data, level: Level): Frame {
  if (world.has("metaworld")) {
    throw world.error("this is a .rube file, which only the editor reads. In R.U.B.E., export the scene as raw JSON.");
  }
  const bodies = world.children("body").map((body) => {
    if (body.flag("active", true)) return readBody(body, level);
    level.warnings.leaveOut("inactive bodies", body.text("name"));
    return undefined;
  });
  readJoints(world.children("joint"), bodies, level);
  for (const image of world.children("image"))
    level.warnings.leaveOut("images", image.text("file") || image.text("name"));
  for (const [name] of customProperties(world)) level.warnings.leaveOut("the world's properties", name);

  const steps = world.number("stepsPerSecond", 60);
  const isRate = Number.isInteger(steps) && steps >= 20 && steps <= 480;
  if (!isRate) level.warnings.add(`Left out the ${steps} steps a second: a scene has from 20 to 480.`);
  const [x, y] = vector(world, "gravity");
  const settings = {
    gravity: { x, y },
    contacts: { restitutionRule: "max", frictionRule: "geometric" },
    rest: world.flag("allowSleep", true) ? undefined : { sleep: false },
  };
  return { settings, tickRate: isRate && steps !== 60 ? steps : undefined, decimals: 7 };
}

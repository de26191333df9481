// Every kind of edit that a game makes in mid-run. None of them sends a body out of the room.
import { prop } from "../../../bench/workloads/pieces.mjs";
import { ROOM } from "./families.mjs";

/** Makes one random edit to a loose prop, or adds one. Returns what it did, for the report. */
export function editAtRandom({ Mass, Velocity }, sim, roll, { props, extras }) {
  const { between, whole, pick, magnitude, surface } = roll;
  const somewhere = () => ({
    x: between(0.6, ROOM.width - 0.6),
    y: between(0.6, ROOM.height - 0.6),
    angle: between(-3, 3),
  });
  const shape = () => prop(whole(0, 3), between(0.1, 0.3));
  const living = props.filter((name) => sim.exists(name));
  const [name, other] = [pick(living), pick(living)];
  const isDynamic = (body) => sim.get(body, Mass) !== undefined;
  // A jump or a new joint to a body that is tied already could ask for what cannot be.
  const untie = (body) => {
    for (const extra of extras) if (extra.bodies.includes(body) && sim.exists(extra.name)) sim.remove(extra.name);
  };

  const edits = {
    spawn: () => props.push(sim.spawn({ position: somewhere(), mass: {}, collider: shape(), material: surface() })),
    remove: () => sim.remove(name),
    teleport() {
      untie(name);
      sim.set(name, { position: somewhere() });
    },
    kick: () =>
      isDynamic(name) && sim.set(name, { velocity: { x: between(-8, 8), y: between(-8, 8), spin: between(-20, 20) } }),
    reshape: () => sim.set(name, { collider: { radius: 0, ...shape() } }),
    material: () => sim.set(name, { material: surface() }),
    filter: () =>
      sim.set(name, { collider: { layer: pick([1, 2, 3]), mask: pick([1, 3]), group: pick(["", "ghosts"]) } }),
    dynamic: () => sim.set(name, { mass: { kg: magnitude(0.2, 20), fixedRotation: false } }),
    upright: () => isDynamic(name) && sim.set(name, { mass: { fixedRotation: true }, velocity: { spin: 0 } }),
    kinematic() {
      if (isDynamic(name)) sim.remove(name, Mass);
      sim.set(name, { velocity: { x: 0, y: 0, spin: 0 } });
    },
    static() {
      for (const component of [Mass, Velocity]) if (sim.get(name, component)) sim.remove(name, component);
    },
    join() {
      if (name === other) return;
      for (const body of [name, other]) untie(body);
      const [kind, { x, y }] = [pick(["rod", "rope", "spring", "hinge", "weld"]), sim.body(name)];
      const joint = { a: name, b: other, ...(["hinge", "weld"].includes(kind) && { at: [x, y] }) };
      extras.push({ name: sim.spawn({ [kind]: joint }), bodies: [name, other] });
    },
    addPart() {
      const part = { of: name, x: between(-0.08, 0.08), y: between(-0.08, 0.08) };
      extras.push({ name: sim.spawn({ part, collider: { ...shape(), sensor: between() < 0.4 } }), bodies: [] });
    },
    removeExtra() {
      const extra = pick(extras);
      if (extra && sim.exists(extra.name)) sim.remove(extra.name);
    },
    gravity: () => sim.configure("gravity", { x: between(-2, 2), y: -between(5, 15) }),
  };
  const kind = name ? pick(Object.keys(edits)) : "spawn";
  edits[kind]();
  return `${kind} ${name}`;
}

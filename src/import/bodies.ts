// A body as entities: one if it has a single collider at its origin, and otherwise one more for each part.
import type { Bag } from "../scene/fault.ts";
import { isEmpty, type PlacedCollider, withoutZeros } from "./colliders.ts";
import type { Pose } from "./geometry/matrix.ts";
import { merged, type Traits } from "./properties.ts";

export interface Piece extends PlacedCollider {
  readonly name?: string;
  /** The fixture's own. */
  readonly traits: Traits;
}

/** What a collider takes from its body. */
const OF_COLLIDERS = ["material", "collider", "appearance"];
/** What only a body may have. */
export const OF_BODIES = ["position", "velocity", "force", "mass"];
const DEFAULT_DENSITY = 1;

export const only = (components: Bag | undefined, names: string[], wanted = true): Bag =>
  Object.fromEntries(Object.entries(components ?? {}).filter(([name]) => names.includes(name) === wanted));

const hasArea = ({ shape, radius }: Bag) => shape !== "chain" && (shape !== "segment" || radius !== undefined);

/** A preset alone is written by its name. */
const tidy = (components: Bag): Bag =>
  Object.fromEntries(
    Object.entries(components).map(([name, value]) => {
      const [first, ...more] = Object.entries(value ?? {});
      return [name, first?.[0] === "preset" && more.length === 0 ? first[1] : value];
    }),
  );

function colliderOf(body: Traits, piece: Piece): Bag {
  const { components } = merged({ components: only(body.components, OF_COLLIDERS) }, piece.traits);
  const collider = { ...piece.collider, ...(components?.collider as Bag) };
  return { ...only(components, [...OF_BODIES, "collider"], false), collider };
}

export const bodyTypeOf = ({ bodyType, components }: Traits) =>
  bodyType ?? (components?.mass ? "dynamic" : components?.velocity ? "kinematic" : "static");

/** Whether the properties of a picture with no shape ask for a body, which then gets its rectangle. */
export const isPhysical = (traits: Traits) =>
  traits.bodyType !== undefined ||
  bodyTypeOf(traits) !== "static" ||
  Object(traits.components?.collider).sensor === true;

export function entitiesOf(
  name: string,
  pose: Pose,
  traits: Traits,
  pieces: readonly Piece[],
  namePart: (wanted: string) => string,
): Bag[] {
  const { position, velocity, mass, ...others } = traits.components ?? {};
  const type = bodyTypeOf(traits);
  const colliders = pieces.map((piece) => colliderOf(traits, piece));
  const isWhole = pieces.length === 1 && isEmpty(pieces[0].offset);
  const densities = pieces.map((piece, i) => {
    const isFeeler = !isWhole && (colliders[i].collider as Bag).sensor === true;
    return hasArea(piece.collider) ? (piece.traits.density ?? traits.density ?? (isFeeler ? 0 : DEFAULT_DENSITY)) : 0;
  });
  const isWeighed = ["kg", "density"].some((field) => field in Object(mass));
  const density = type === "dynamic" && !isWeighed ? densities.find((each) => each > 0) : undefined;

  const place = Array.isArray(position) ? position : { ...withoutZeros(pose), ...(position as Bag) };
  const body = {
    name,
    position: isWhole && isEmpty(place) ? undefined : place,
    velocity: type === "static" ? undefined : (velocity ?? (type === "kinematic" ? {} : undefined)),
    mass: type === "dynamic" ? { density, ...(mass as Bag) } : undefined,
  };
  const own = pieces.length === 0 ? only(others, ["collider"], false) : only(others, OF_COLLIDERS, false);
  if (isWhole) return [{ ...body, ...tidy({ ...own, ...colliders[0] }) }];
  const parts = pieces.map((piece, i) => {
    const isUsual = densities[i] === ((colliders[i].collider as Bag).sensor ? 0 : density);
    const differs = density !== undefined && !isUsual && hasArea(piece.collider);
    const part = { of: name, ...piece.offset, density: differs ? densities[i] : undefined };
    return { name: namePart(piece.name || `${name}/${i + 1}`), part, ...tidy(colliders[i]) };
  });
  return [{ ...body, ...tidy(own) }, ...parts];
}

// What a reader fills in. Bodies are only counted as they come, so that a level over a limit is refused before the
// work on its outlines starts.
import type { Catalog } from "../scene/catalog.ts";
import { type Bag, Fault } from "../scene/fault.ts";
import { MAX_ENTITIES, tooManyEntities } from "../scene/limits.ts";
import type { Scene } from "../scene/types.ts";
import { entitiesOf, OF_BODIES, only, type Piece } from "./bodies.ts";
import { collidersOf, rounded } from "./colliders.ts";
import type { Data } from "./data.ts";
import type { Files } from "./files.ts";
import { apply, type Pose, placing } from "./geometry/matrix.ts";
import { cornersOf, Extent, type Rectangle, type Shape, transformed } from "./geometry/shapes.ts";
import { type Budget, MAX_COORDINATE } from "./limits.ts";
import { merged, PropertyReader, type Traits } from "./properties.ts";
import { referenceTo, withNames } from "./references.ts";
import { Warnings } from "./warnings.ts";

export interface Fixture {
  /** In the body's frame. */
  readonly shape: Shape;
  readonly name?: string;
  readonly traits?: Traits;
}

export interface Body {
  readonly name: string;
  /** By which properties refer to it. */
  readonly id?: number;
  /** Where it is in its file, for errors. */
  readonly source: Data;
  readonly pose?: Pose;
  readonly traits: Traits;
  /** With none, it marks a place. */
  readonly fixtures: readonly Fixture[];
}

/** What a reader says of the level as a whole. */
export interface Frame extends Pick<Scene, "name" | "yDown" | "tickRate" | "settings"> {
  /** How finely lengths are kept. */
  readonly decimals: number;
  /** The map's or the drawing's own area. */
  readonly page?: Rectangle;
  /** What the option `level` can pick. */
  readonly levels?: string[];
}

/** A hundred pixels to the metre, with y down. */
export const PIXELS = { yDown: true, settings: { gravity: { x: 0, y: 980 } }, decimals: 4 } as const;

const ORIGIN: Pose = { x: 0, y: 0, angle: 0 };
/** Around a level that has no page, as a share of its longer side. */
const MARGIN = 0.08;

export class Level {
  readonly warnings = new Warnings();
  readonly properties: PropertyReader;
  readonly budget: Budget;
  readonly files: Files;
  /** Around all the bodies so far. */
  readonly extent = new Extent();
  private readonly bodies: Body[] = [];
  private readonly joints: Bag[] = [];
  /** For each name in use, the last number that was put after it. */
  private readonly names = new Map<string, number>();
  private readonly referents = new Map<string, string>();

  constructor(catalog: Catalog, budget: Budget, files: Files) {
    this.properties = new PropertyReader(catalog, this.warnings);
    this.budget = budget;
    this.files = files;
  }

  /** Returns the name that it gets: a second "door" is "door-2". */
  add(body: Body): string {
    const { source, fixtures, pose = ORIGIN } = body;
    const place = placing(pose);
    const extent = new Extent();
    source.within(() => {
      this.budget.spend("objects", Math.max(1, fixtures.length));
      for (const { shape } of fixtures) extent.addShape(body.pose ? transformed(shape, place) : shape);
      if (!(Math.max(extent.reach, Math.abs(pose.x), Math.abs(pose.y)) <= MAX_COORDINATE)) {
        throw new Fault("it reaches beyond the limit of 1,000,000,000 from the origin");
      }
    });
    this.extent.add(extent.isEmpty ? [apply(place, [0, 0])] : cornersOf(extent.rectangle));
    const name = this.unique(body.name);
    if (body.id !== undefined) this.referents.set(referenceTo(body.id), name);
    this.bodies.push({ ...body, name });
    return name;
  }

  addJoint(name: string, components: Bag): void {
    this.budget.spend("objects", 1);
    this.joints.push({ name: this.unique(name), ...components });
  }

  private unique(wanted: string): string {
    const base = wanted.trim().slice(0, 200) || "body";
    let name = base;
    let number = this.names.get(base) ?? 1;
    while (this.names.has(name)) name = `${base}-${++number}`;
    this.names.set(name, 1).set(base, number);
    return name;
  }

  finish({ decimals, page, ...keys }: Omit<Frame, "levels">): Scene {
    const entities = [...this.bodies.flatMap((body) => this.build(body, decimals)), ...this.joints];
    if (!entities.some((entity) => entity.collider)) this.warnings.add("The level has no colliders.");
    return { version: 1, ...keys, view: this.view(page, decimals), entities } as Scene;
  }

  private build({ name, source, pose = ORIGIN, traits, fixtures }: Body, decimals: number): Bag[] {
    const exists = (other: string) => this.names.has(other);
    const checked = (given: Traits = {}): Traits => ({
      ...given,
      components: this.properties.accepted(withNames(given.components ?? {}, this.referents), name, exists),
    });
    return source.within(() => {
      const pieces = fixtures.flatMap((fixture): Piece[] => {
        const colliders = collidersOf(fixture.shape, decimals, this.budget);
        if (colliders.length === 0) this.warnings.leaveOut("shapes with no size, in", name);
        if (this.names.size + colliders.length > MAX_ENTITIES) throw tooManyEntities();
        const own = checked(fixture.traits);
        return colliders.map((collider) => ({ ...collider, name: fixture.name, traits: own }));
      });
      // A shape may say how its body moves, unless the body says so itself.
      const ofShapes = [...new Set(pieces.map((piece) => piece.traits))].map(({ bodyType, components }) => ({
        bodyType,
        components: only(components, OF_BODIES),
      }));
      const all = merged(
        ofShapes.reduce<Traits>((sum, each) => merged(sum, each), {}),
        checked(traits),
      );
      const tidyPose = { x: rounded(pose.x, decimals), y: rounded(pose.y, decimals), angle: pose.angle };
      return entitiesOf(name, tidyPose, all, pieces, (wanted) => this.unique(wanted));
    });
  }

  private view(page: Rectangle | undefined, decimals: number): Scene["view"] {
    const { extent } = this;
    const isUsable =
      page && page.width > 0 && page.height > 0 && new Extent().add(cornersOf(page)).reach <= MAX_COORDINATE;
    if (isUsable) extent.add(cornersOf(page));
    if (extent.isEmpty) return undefined;
    const size = Math.max(extent.rectangle.width, extent.rectangle.height);
    if (!isUsable) extent.add(cornersOf(extent.rectangle), MARGIN * size || 1);
    const [x, y] = extent.centre.map((value) => rounded(value, decimals));
    const side = (length: number) => rounded(length, decimals) || 1;
    return { x, y, width: side(extent.rectangle.width), height: side(extent.rectangle.height) };
  }
}

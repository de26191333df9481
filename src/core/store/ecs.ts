// The bitECS world. An entity's index is its id there, and a Component is the component.
import { addComponent, addEntity, createWorld, getEntityComponents, removeComponent } from "bitecs";
import { CaromError } from "../../scene/error.ts";

export const OBSERVER = "an observer";

interface Access {
  readOnly: string;
}

export class Ecs {
  readonly world: object = createWorld();
  /** Until someone asks for the world, nobody can observe it, and it is told nothing. */
  isWanted = false;
  /** What observers threw. An edit is finished first, so that the world is never left half changed. */
  readonly errors: unknown[] = [];
  /** Each slot keeps one bitECS entity for good, because bitECS cannot be told which id to give. */
  #lastId = 0;
  readonly #access: Access;

  constructor(access: Access) {
    this.#access = access;
  }

  add(entity: number, component: object): void {
    this.#change(addComponent, entity, component);
  }

  remove(entity: number, component: object): void {
    this.#change(removeComponent, entity, component);
  }

  /** Takes off every component, a user's raw ones too. The latest goes first. */
  clear(entity: number): void {
    if (entity > this.#lastId) return;
    const components = getEntityComponents(this.world, entity);
    for (let i = components.length - 1; i >= 0; i--) this.remove(entity, components[i]);
  }

  /** Makes the entities up to this one. */
  reach(entity: number): void {
    while (this.#lastId < entity) this.#change(this.#addSlot, ++this.#lastId, this);
  }

  readonly #addSlot = (world: object, wanted: number): void => {
    this.#lastId = Math.max(wanted, addEntity(world));
    if (this.#lastId !== wanted)
      throw new CaromError("bitECS's addEntity was called on a simulation's ecs. Use spawn.");
  };

  #change(act: (world: object, entity: number, component: object) => void, entity: number, component: object): void {
    if (!this.isWanted) return;
    const access = this.#access;
    const { readOnly } = access;
    access.readOnly = OBSERVER;
    try {
      act(this.world, entity, component);
    } catch (error) {
      this.errors.push(error);
    }
    access.readOnly = readOnly;
  }
}

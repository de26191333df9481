// The contacts as columns, on which a system decides their friction.
import type { Host } from "../../api/host.ts";
import type { ContactColumns } from "../../api/world.ts";
import { ContactColumn } from "../generated/bindings.ts";
import { kernelFor } from "../instance.ts";
import { ColumnStore } from "./column-store.ts";
import { throwLater } from "./faults.ts";
import { type Link, linkOf } from "./link.ts";

class Facade implements ContactColumns {
  count = 0;
  /** The columns that the rule for friction does without are filled when first read. */
  isComplete = false;
  readonly state: Float64Array;

  readonly slip: Float64Array;
  readonly previousSlip: Float64Array;
  readonly spin: Float64Array;
  readonly inverseMass: Float64Array;
  readonly normalForce: Float64Array;
  readonly frictionForce: Float64Array;
  readonly staticFriction: Float64Array;
  readonly kineticFriction: Float64Array;
  readonly #link: Link;
  readonly #store: ColumnStore;

  constructor(link: Link, store: ColumnStore) {
    const { columns } = store;
    this.#link = link;
    this.#store = store;
    this.state = columns[ContactColumn.State];

    this.slip = columns[ContactColumn.Slip];
    this.previousSlip = columns[ContactColumn.PreviousSlip];
    this.spin = columns[ContactColumn.Spin];
    this.inverseMass = columns[ContactColumn.InverseMass];
    this.normalForce = columns[ContactColumn.NormalForce];
    this.frictionForce = columns[ContactColumn.FrictionForce];
    this.staticFriction = columns[ContactColumn.StaticFriction];
    this.kineticFriction = columns[ContactColumn.KineticFriction];
  }

  #late(column: number): Float64Array {
    const store = this.#store;
    if (!this.isComplete && store.isOut && store.count > 0) {
      const kernel = kernelFor(this.#link);
      kernel.reserveTable(ContactColumn.Count * store.stride);
      kernel.completeContactColumns(store.stride);
      store.fetch(kernel, ContactColumn.RollingFriction, ContactColumn.Count);
      this.isComplete = true;
    }
    return store.columns[column];
  }

  get friction() {
    this.#link.decidesFriction = true;
    return this.#store.columns[ContactColumn.Friction];
  }
  get rollingFriction() {
    return this.#late(ContactColumn.RollingFriction);
  }
  get a() {
    return this.#late(ContactColumn.A);
  }
  get b() {
    return this.#late(ContactColumn.B);
  }
  get normalX() {
    return this.#late(ContactColumn.NormalX);
  }
  get normalY() {
    return this.#late(ContactColumn.NormalY);
  }
}

export function contactColumns(world: Host): ContactColumns {
  const link = linkOf(world);
  if (link.contactColumns?.isOut && link.phase) return link.contactColumns.facade as Facade;
  const kernel = kernelFor(link);
  const most = kernel.activeContactCount();
  if (!link.contactColumns?.fits(most)) link.contactColumns = new ColumnStore(ContactColumn.Count, most);
  const store = link.contactColumns;
  store.count = most > 0 ? kernel.listContactColumns(store.stride) : 0;
  if (store.count > 0) store.fetch(kernel, 0, ContactColumn.RollingFriction);
  store.isOut = true;
  store.facade ??= new Facade(link, store);
  const facade = store.facade as Facade;
  facade.count = store.count;
  facade.isComplete = false;
  return facade;
}

/** Hands the columns back to the kernel, before anything changes its contacts. What is written between ticks is dropped. */
export function returnContactColumns(world: Host, link: Link): void {
  const store = link.contactColumns;
  if (!store?.isOut) return;
  store.isOut = false;
  if (store.count === 0 || !link.phase) return;
  const kernel = kernelFor(link);
  store.send(kernel, 0, ContactColumn.PreviousSlip);
  const row = kernel.takeContactColumns(store.stride);
  if (row < 0) return;
  const given = store.columns[ContactColumn.Friction][row];
  throwLater(world, new Error(`A system set a contact's friction to ${given}; expected a number, 0 or more.`));
}

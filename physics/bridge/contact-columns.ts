// The contacts as columns, on which a system decides their friction.
import type { Host } from "../../api/host.ts";
import type { ContactColumns } from "../../api/world.ts";
import { ContactColumn } from "../generated/bindings.ts";
import { kernelFor } from "../instance.ts";
import { ColumnStore } from "./column-store.ts";
import { throwLater } from "./faults.ts";
import { type Link, linkOf } from "./link.ts";

/** The kernel fills the columns when one is first read, and those that the rule for friction does without only if need be. */
class LazyColumns implements ContactColumns {
  readonly #link: Link;

  constructor(link: Link) {
    this.#link = link;
  }

  #filled(): ColumnStore {
    const link = this.#link;
    if (link.contactColumns?.isOut) return link.contactColumns;
    const kernel = kernelFor(link);
    const most = kernel.activeContactCount();
    if (!link.contactColumns?.fits(most)) link.contactColumns = new ColumnStore(ContactColumn.Count, most);
    const store = link.contactColumns;
    store.count = kernel.listContactColumns(store.stride);
    store.fetch(kernel, 0, ContactColumn.RollingFriction);
    store.isOut = true;
    return store;
  }

  #column(column: number): Float64Array {
    const store = this.#filled();
    if (column >= store.fetched) {
      const kernel = kernelFor(this.#link);
      kernel.reserveTable(ContactColumn.Count * store.stride);
      kernel.completeContactColumns(store.stride);
      store.fetch(kernel, ContactColumn.RollingFriction, ContactColumn.Count);
    }
    return store.columns[column];
  }

  get varies() {
    this.#link.decidesFriction = true;
    return kernelFor(this.#link).frictionVaries() !== 0;
  }
  get friction() {
    this.#link.decidesFriction = true;
    return this.#column(ContactColumn.Friction);
  }
  get count() {
    return this.#filled().count;
  }
  get state() {
    return this.#column(ContactColumn.State);
  }
  get slip() {
    return this.#column(ContactColumn.Slip);
  }
  get previousSlip() {
    return this.#column(ContactColumn.PreviousSlip);
  }
  get spin() {
    return this.#column(ContactColumn.Spin);
  }
  get inverseMass() {
    return this.#column(ContactColumn.InverseMass);
  }
  get normalForce() {
    return this.#column(ContactColumn.NormalForce);
  }
  get frictionForce() {
    return this.#column(ContactColumn.FrictionForce);
  }
  get staticFriction() {
    return this.#column(ContactColumn.StaticFriction);
  }
  get kineticFriction() {
    return this.#column(ContactColumn.KineticFriction);
  }
  get rollingFriction() {
    return this.#column(ContactColumn.RollingFriction);
  }
  get a() {
    return this.#column(ContactColumn.A);
  }
  get b() {
    return this.#column(ContactColumn.B);
  }
  get normalX() {
    return this.#column(ContactColumn.NormalX);
  }
  get normalY() {
    return this.#column(ContactColumn.NormalY);
  }
}

export function contactColumns(world: Host): ContactColumns {
  const link = linkOf(world);
  if (!link.phase) returnContactColumns(world, link);
  return new LazyColumns(link);
}

/** Hands the columns back to the kernel, before anything changes its contacts. What is written between ticks is dropped. */
export function returnContactColumns(world: Host, link: Link): void {
  const store = link.contactColumns;
  if (!store?.isOut) return;
  store.isOut = false;
  if (store.count === 0 || !link.phase) return;
  const kernel = kernelFor(link);
  store.send(kernel, 0, ContactColumn.PreviousSlip);
  const row = kernel.takeContactColumns(store.stride, store.count);
  if (row < 0) return;
  const given = store.columns[ContactColumn.Friction][row];
  throwLater(world, new Error(`A system set a contact's friction to ${given}; expected a number, 0 or more.`));
}

// The pairs that a hook let through each other in this tick, before they had a contact to remember it by.
import { Contact } from "../state/contact.ts";
import { LIST, Numbers } from "../world/list.ts";

const passes = changetype<Numbers<u64>>(memory.data(LIST));

function keyOf(contact: Contact): u64 {
  return ((<u64>contact.a) << 32) | <u64>contact.b;
}

export function forgetPasses(): void {
  passes.length = 0;
}

export function wasLetThrough(contact: Contact): bool {
  for (let index = 0; index < passes.length; index++) if (passes.get(index) === keyOf(contact)) return true;
  return false;
}

export function letThrough(contact: Contact): void {
  if (!wasLetThrough(contact)) passes.push(keyOf(contact));
}

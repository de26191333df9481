// Contacts are made and destroyed in no order. Now and then the active ones are put back in that of the pairs, which
// follows the grid, so that each pass over them reads memory in order and finds the same few bodies in the cache.
import { Pair, pairs, UNKNOWN, upkeep } from "../broadphase/pairs.ts";
import { ACTIVE, activeContacts, Contact, contacts, linkContact, unlinkContact } from "../world/contact.ts";
import { LIST, Numbers, swap } from "../world/list.ts";

/** Fewer stay in the cache in any order. */
const MIN_CONTACTS = 1024;
const MIN_UPDATES_APART = 16;

@unmanaged
class SinceSort {
  created: i32;
  updates: i32;
}

const since = changetype<SinceSort>(memory.data(offsetof<SinceSort>()));
/** By contact, where it is to go. */
const destinations = changetype<Numbers<i32>>(memory.data(LIST));

export function noteCreated(): void {
  since.created++;
}

export function sortContactsIfDue(): void {
  if (++since.updates < MIN_UPDATES_APART || activeContacts.length < MIN_CONTACTS) return;
  // Contacts that come and go this fast would be out of order again at once.
  const worthwhile = 16 * since.created > contacts.length && since.created < since.updates * (contacts.length >> 4);
  if (since.created > contacts.length || worthwhile) since.updates = since.created = 0;
  if (!worthwhile) return;

  destinations.reserve(contacts.length);
  for (let index = 0, slot = 0; index < activeContacts.length; index++, slot++) {
    while (!contacts.at(slot).is(ACTIVE)) slot++;
    const entry = activeContacts.at(index);
    unlinkContact(contacts.at(entry.contact));
    destinations.set(entry.contact, slot);
    entry.contact = slot;
  }
  sortPairs();
  for (let index = 0; index < activeContacts.length; index++) {
    const slot = activeContacts.at(index).contact;
    for (let to = destinations.get(slot); to !== slot; to = destinations.get(slot)) {
      swap<Contact>(contacts.at(slot), contacts.at(to));
      destinations.set(slot, destinations.get(to));
      destinations.set(to, to);
    }
  }
  for (let index = 0; index < activeContacts.length; index++) linkContact(activeContacts.at(index).contact);
}

/** With the touching pairs first, the processor can guess which are. */
function sortPairs(): void {
  upkeep.linked = false;
  for (let index = 0, next = 0; index < pairs.length; index++) {
    const pair = pairs.at(index);
    if (<u32>pair.contact >= <u32>contacts.length) continue;
    const contact = contacts.at(pair.contact);
    const known = contact.is(ACTIVE) && contact.joins(pair.shapeA, pair.shapeB);
    pair.contact = known ? destinations.get(pair.contact) : UNKNOWN;
    if (known) swap<Pair>(pair, pairs.at(next++));
  }
}

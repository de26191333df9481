// Contacts are made and dropped in no order. Now and then they are put back in that of the pairs, which follows the
// grid, so that each pass over them finds the same few bodies in the cache.

import { Pair, pairs } from "../broad/pairs.ts";
import { Contact, contacts, linkContacts } from "../state/contact.ts";
import { NONE, world } from "../state/world.ts";
import { MANY_CONTACTS } from "../tolerances.ts";
import { swap } from "../world/list.ts";

const LEAST_LISTINGS_APART = 16;

export function sortContactsIfDue(): void {
  world.listingsSinceSort++;
  if (contacts.length < MANY_CONTACTS || world.listingsSinceSort < LEAST_LISTINGS_APART) return;
  if (16 * world.contactsSinceSort < contacts.length) return;
  world.listingsSinceSort = world.contactsSinceSort = 0;
  world.pairsLinked = false;

  // Each contact's `lane` becomes its new place.
  for (let index = 0; index < contacts.length; index++) contacts.at(index).lane = NONE;
  let next = 0;
  for (let index = 0; index < pairs.length; index++) {
    const pair = pairs.at(index);
    if (<u32>pair.contact >= <u32>contacts.length) continue;
    const contact = contacts.at(pair.contact);
    if (contact.lane !== NONE || !contact.joins(pair.shapeA, pair.shapeB)) continue;
    pair.contact = contact.lane = next;
    // With the touching pairs first, the processor can guess which are.
    swap<Pair>(pair, pairs.at(next++));
  }
  for (let index = 0; index < contacts.length; index++) {
    if (contacts.at(index).lane === NONE) contacts.at(index).lane = next++;
  }
  for (let index = 0; index < contacts.length; index++) {
    const contact = contacts.at(index);
    while (contact.lane !== index) swap<Contact>(contact, contacts.at(contact.lane));
  }
  linkContacts();
}

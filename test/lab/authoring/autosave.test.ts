import { expect, test } from "vitest";
import { Autosave, listAutosaves } from "../../../src/lab/authoring/autosave.ts";

function storeOf(room = Infinity) {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (i) => [...items.keys()][i],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, text) {
      if (text.length > room) throw new DOMException("full", "QuotaExceededError");
      items.set(key, text);
    },
  };
}

const work = (name, savedAt = 1) => ({ savedAt, scene: { name }, original: {} });
const namesIn = (store) => listAutosaves(store).map(({ work, fault }) => work?.scene.name ?? fault);

test("each scene has one autosave, and the newest is listed first", () => {
  const store = storeOf();
  const first = new Autosave(() => store);
  first.save(work("draft", 1));
  first.save(work("first", 2));
  new Autosave(() => store).save(work("second", 3));
  expect(namesIn(store)).toEqual(["second", "first"]);
});

test("two tabs that go on from one autosave both keep their work", () => {
  const store = storeOf();
  const left = new Autosave(() => store);
  left.save(work("shared"));
  const right = new Autosave(() => store, listAutosaves(store)[0]);
  expect(right.save(work("right", 2))).toBe("saved");
  left.discard();
  expect(left.save(work("left", 3))).toBe("forked");
  expect(left.save(work("left again", 4))).toBe("saved");
  expect(namesIn(store)).toEqual(["left again", "right"]);
});

test("a full store says so, and keeps the last autosave", () => {
  const store = storeOf(200);
  const autosave = new Autosave(() => store);
  autosave.save(work("small"));
  expect(autosave.save(work("x".repeat(200)))).toBe("full");
  expect(namesIn(store)).toEqual(["small"]);
  expect(autosave.save(work("small again"))).toBe("saved");
});

test("a blocked store says so", () => {
  const blocked = () => {
    throw new DOMException("denied", "SecurityError");
  };
  expect(new Autosave(blocked).save(work("any"))).toBe("blocked");
});

test("what cannot be read is listed with the reason, and the keys of others are left out", () => {
  const store = storeOf();
  const texts = [
    '{"version":2}',
    '{"version":1,"scene":{"na',
    "null",
    '{"version":1,"savedAt":1,"scene":[],"original":{}}',
  ];
  for (const [i, text] of texts.entries()) store.setItem(`carom:autosave:${i}`, text);
  store.setItem("theme", "dark");
  expect(namesIn(store)).toEqual(["It is version 2, from a newer Carom.", ...Array(3).fill("It is damaged.")]);
});

import type { Scene } from "../index.ts";
import { parseLeniently } from "../lab/scene-code.ts";
import { button, el, icon } from "./dom.ts";
import { ICONS } from "./icons.ts";
import type { Session } from "./session.ts";
import { paintThumbnail } from "./thumbnail.ts";

export interface Shelf {
  readonly title: string;
  /** By the key that `?scene=` takes. Text is read as a scene file. */
  readonly scenes: Readonly<Record<string, Scene | string>>;
}

/** Returns the function that opens a scene by its key. */
export function installGallery(
  app: Session,
  shelves: readonly Shelf[],
  isDown: (key: string) => boolean,
): (key: string) => void {
  const { gallery, folds } = app.layout;
  const sources = new Map(shelves.flatMap(({ scenes }) => Object.entries(scenes)));
  const cards = new Map<string, HTMLElement>();

  function load(key: string): Scene {
    // From the shelf itself, since `carom play` puts a level there again when it is saved.
    const source = shelves.find(({ scenes }) => Object.hasOwn(scenes, key))?.scenes[key];
    if (source === undefined) throw new Error(`There is no scene "${key}". Try ${[...sources.keys()].join(", ")}.`);
    return typeof source === "string" ? parseLeniently(source, app.sitePlugins) : source;
  }
  const open = (key: string) => app.open(load(key), key);

  // Thumbnails are drawn from the scenes themselves as they come into sight, and then run one at a time.
  let queue = Promise.resolve();
  const painters = new Map<Element, () => void>();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      observer.unobserve(target);
      painters.get(target)?.();
    }
  });
  app.signal.addEventListener("abort", () => observer.disconnect());

  function card(key: string, source: Scene | string): HTMLElement {
    const canvas = el("canvas", { "aria-hidden": "true" });
    const caption = el("span", {}, key);
    const element = el("button", { type: "button", "data-scene": key }, canvas, caption);
    const describe = ({ name, description }: Scene) => {
      caption.textContent = name || key;
      element.title = description ?? "";
    };
    if (typeof source !== "string") describe(source);
    element.addEventListener("click", () => {
      if (app.attempt(() => open(key)) && app.layout.isPhone()) folds.gallery.show(false);
    });
    // A click on the card says what is wrong.
    const markBroken = () => element.classList.add("carom-broken");
    painters.set(element, () => {
      try {
        const scene = load(key);
        describe(scene);
        queue = queue.then(paintThumbnail(app, canvas, scene, isDown(key))).catch(markBroken);
      } catch {
        markBroken();
      }
    });
    observer.observe(element);
    cards.set(key, element);
    return element;
  }

  const close = button("Close the gallery", () => folds.gallery.show(false), ICONS.close);
  const list = el("div", { class: "carom-shelves" });
  for (const { title, scenes } of shelves) {
    const entries = Object.entries(scenes);
    if (entries.length > 0) list.append(el("h2", {}, title), ...entries.map((entry) => card(...entry)));
  }
  gallery.append(el("div", { class: "carom-brand" }, icon(ICONS.mark), el("b", {}, "Carom"), close), list);

  app.on("opened", () => {
    for (const [key, element] of cards) element.setAttribute("aria-current", String(key === app.preset));
    const current = cards.get(app.preset ?? "");
    const hidden =
      current && (current.offsetTop < list.scrollTop || current.offsetTop > list.scrollTop + list.clientHeight - 60);
    if (hidden) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  });
  return open;
}

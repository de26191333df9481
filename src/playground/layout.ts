// The frame of the page: a canvas that fills it, and cards that float over the canvas.
import { adoptStyles } from "../panel/dom.ts";
import { routeKeys } from "../panel/keys.ts";
import { PANEL_STYLES } from "../panel/styles/index.ts";
import type { Slots } from "./app.ts";
import { button, el } from "./dom.ts";
import { ICONS } from "./icons.ts";
import dock from "./styles/dock.css?inline";
import frame from "./styles/frame.css?inline";
import stageStyles from "./styles/stage.css?inline";

const PHONE_WIDTH = 900;
/** From this width on, a phone that is wider than it is high has room for the panel beside the scene. */
const SIDEWAYS_WIDTH = 640;
/** Below this, the gallery starts folded to leave the scene some room. */
const ROOMY_WIDTH = 1200;

export type Layout = ReturnType<typeof createLayout>;

/** A button that shows and hides a region. */
function fold(region: HTMLElement, label: string, iconPath: string) {
  const show = (shown: boolean) => {
    region.hidden = !shown;
    toggle.setAttribute("aria-expanded", String(shown));
  };
  const toggle = button(label, () => show(Boolean(region.hidden)), iconPath);
  return { toggle, show };
}

export function createLayout(parent: HTMLElement | ShadowRoot, signal: AbortSignal) {
  const box = (name: string, ...children: Node[]) => el("div", { class: `carom-${name}` }, ...children);
  const slots: Slots = { tools: box("tools"), actions: box("actions"), panel: box("slot"), drawer: box("drawer") };
  const canvas = el("canvas", { class: "carom-canvas", tabindex: 0, role: "application", "aria-label": "Scene" });
  const gallery = el("nav", { class: "carom-card carom-gallery", "aria-label": "Gallery" });
  const panel = el("aside", { class: "carom-card carom-panel", "aria-label": "Settings" }, slots.panel);
  const folds = { gallery: fold(gallery, "Gallery", ICONS.gallery), panel: fold(panel, "Settings", ICONS.tune) };
  const parts = {
    title: el("h1"),
    hint: el("p", { class: "carom-hint" }),
    readouts: el("dl", { class: "carom-readouts", "aria-label": "Readout" }),
    checkpoints: box("checkpoints"),
    /** The part of the canvas that nothing covers. */
    stage: box("stage"),
    notices: box("notices"),
    controls: el("div", { class: "carom-controls", role: "group", "aria-label": "Scene controls" }),
    dock: el("section", { class: "carom-card carom-dock", "aria-label": "Time" }),
  };
  const header = el("header", {}, folds.gallery.toggle, parts.title, slots.actions, folds.panel.toggle, parts.hint);
  const scene = box("scene", parts.checkpoints, parts.readouts, parts.stage, parts.controls, parts.notices);
  const middle = box("middle", slots.tools, scene, slots.drawer);
  const root = el(
    "div",
    { class: "carom" },
    canvas,
    box("frame", gallery, box("main", header, middle, parts.dock), panel),
  );
  parent.append(root);
  adoptStyles(root, ...PANEL_STYLES, frame, stageStyles, dock);
  // A parent with no height of its own gets a window's.
  if (root.clientHeight === 0) root.style.height = "100dvh";

  let phone: boolean | undefined;
  const adapt = () => {
    const { clientWidth: width, clientHeight: height } = root;
    root.classList.toggle("carom-sideways", width < PHONE_WIDTH && width >= Math.max(SIDEWAYS_WIDTH, height));
    if (phone === width < PHONE_WIDTH) return;
    phone = width < PHONE_WIDTH;
    root.classList.toggle("carom-phone", phone);
    folds.gallery.show(width >= ROOMY_WIDTH);
    folds.panel.show(!phone);
  };
  adapt();
  const observer = new ResizeObserver(() => requestAnimationFrame(adapt));
  observer.observe(root);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    root.remove();
  });

  routeKeys(root);

  return { ...parts, root, slots, canvas, gallery, panel, folds, isPhone: () => phone === true };
}

// Play, step, speed and the other buttons around the timeline.
import { button, el, icon, setText } from "../dom.ts";
import { ICONS } from "../icons.ts";
import { showKeys } from "../keyboard.ts";
import type { Session } from "../session.ts";
import { createScrubber } from "./scrubber.ts";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4];
/** The length of a new loop. */
const LOOP_SECONDS = 3;
const loopTicks = ({ dt }: Session["sim"]) => Math.round(LOOP_SECONDS / dt);

function speedList(app: Session): HTMLElement {
  const options = SPEEDS.map((speed) => el("option", { value: speed, selected: speed === 1 }, `${speed}×`));
  const list = el("select", { class: "carom-field", "aria-label": "Speed", title: "Speed" }, ...options);
  list.addEventListener("change", () => {
    app.clock.speed = Number(list.value);
  });
  return list;
}

/** Loops the last few seconds, or the next few if the run has been rewound. */
function toggleLoop({ timeline, sim }: Session): void {
  const from = sim.tick < timeline.last ? sim.tick : Math.max(timeline.first, sim.tick - loopTicks(sim));
  timeline.loop = timeline.loop ? undefined : { from, to: from + loopTicks(sim) };
}

function setLoopEnd({ timeline, sim }: Session, end: "from" | "to"): void {
  const from = end === "from" ? sim.tick : (timeline.loop?.from ?? timeline.first);
  const to = end === "to" ? sim.tick : (timeline.loop?.to ?? timeline.last);
  if (from < to) timeline.loop = { from, to };
  else timeline.loop = end === "from" ? { from, to: from + loopTicks(sim) } : { from: timeline.first, to: to || 1 };
}

function slowDownNote(app: Session): HTMLElement {
  const note = el("p", { class: "carom-slow", role: "status", hidden: true });
  app.on("refresh", () => {
    note.hidden = !app.clock.tooHeavy;
    // In steps of a twentieth, so that a screen reader is not kept talking.
    const rate = Math.max(0.05, Math.round(20 * app.clock.rate) / 20);
    if (!note.hidden) setText(note, `Too heavy for real time: slowed to about ${rate}×`);
  });
  return note;
}

export function installTransport(app: Session, fit: () => void, plotToggle: HTMLElement): void {
  const toggle = () => {
    app.playing = !app.playing;
  };
  const stepOn = () => {
    app.playing = false;
    app.step();
  };
  const stepBack = () => app.seek(app.sim.tick - 1);
  const reset = () => app.attempt(() => app.reset());

  const play = button("Pause", toggle, ICONS.pause);
  play.classList.add("carom-primary");
  app.on("playing", () => {
    play.title = app.playing ? "Pause" : "Play";
    play.setAttribute("aria-label", play.title);
    play.replaceChildren(icon(app.playing ? ICONS.pause : ICONS.play));
  });
  const loop = button("Loop", () => toggleLoop(app), ICONS.loop);
  const time = el("span", { class: "carom-time" });
  app.on("refresh", () => {
    loop.setAttribute("aria-pressed", String(app.timeline.loop !== undefined));
    setText(time, `${app.sim.time.toFixed(2)} s`);
  });

  const group = (...children: HTMLElement[]) => el("div", { class: "carom-group" }, ...children);
  const steps = [button("Step back", stepBack, ICONS.stepBack), play, button("Step", stepOn, ICONS.stepOn)];
  const row = el(
    "div",
    { class: "carom-transport" },
    group(button("Reset", reset, ICONS.reset), ...steps, speedList(app)),
    el("div", { class: "carom-clock" }, createScrubber(app), time),
    group(
      loop,
      plotToggle,
      button("Fit the scene", fit, ICONS.fit),
      button("Keys", () => showKeys(app), ICONS.keys),
    ),
  );
  app.layout.dock.append(row);
  app.layout.stage.append(slowDownNote(app));

  app.shortcut({ keys: ["Space", "KeyP"], label: "Play or pause", run: ({ repeat }) => repeat || toggle() });
  app.shortcut({ keys: ["Period"], label: "Step one tick", run: stepOn });
  app.shortcut({ keys: ["Comma"], label: "Step back", run: stepBack });
  app.shortcut({ keys: ["Home"], label: "Rewind to the start", run: () => app.seek(0) });
  app.shortcut({ keys: ["KeyR"], label: "Reset, keeping your edits", run: () => void reset() });
  app.shortcut({ keys: ["KeyL"], label: "Loop three seconds", run: () => toggleLoop(app) });
  app.shortcut({ keys: ["BracketLeft"], label: "Start the loop here", run: () => setLoopEnd(app, "from") });
  app.shortcut({ keys: ["BracketRight"], label: "End the loop here", run: () => setLoopEnd(app, "to") });
}

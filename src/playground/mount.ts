// Puts the parts of the page together.
import type { Plugin } from "../../api/plugin.ts";
import { inspect } from "../core/inspect.ts";
import { createSimulation, type Scene, type Simulation } from "../index.ts";
import { Screen } from "../view/screen.ts";
import type { App } from "./app.ts";
import { installBuilder } from "./build/index.ts";
import { installPlot } from "./dock/plot.ts";
import { installTransport } from "./dock/transport.ts";
import { installGallery, type Shelf } from "./gallery.ts";
import { installKeyboard } from "./keyboard.ts";
import { createLayout } from "./layout.ts";
import { startLoop } from "./loop.ts";
import { installPanels } from "./panels.ts";
import { presetShelves } from "./presets.ts";
import { Session } from "./session.ts";
import { installCameraControls } from "./stage/camera-controls.ts";
import { installCheckpoints } from "./stage/checkpoints.ts";
import { installControls } from "./stage/controls.ts";
import { installGhosts } from "./stage/ghosts.ts";
import { installHeading } from "./stage/heading.ts";
import { installOverlays } from "./stage/overlays.ts";
import { installPointer } from "./stage/pointer.ts";

export interface PlaygroundOptions {
  /** Your scenes, as objects or as the text of scene files, by the key that `?scene=` takes. */
  readonly scenes?: Readonly<Record<string, Scene | string>>;
  /** Your plugins. They are on in every scene. */
  readonly plugins?: readonly Plugin[];
  /** Whether the gallery also has Carom's presets. True by default. */
  readonly presets?: boolean;
  /** The key of the scene to open when the address names none. By default, the first. */
  readonly open?: string;
  /** Whether y points down in those of your scenes that have no `yDown` key. The presets stay y up. */
  readonly yDown?: boolean;
  /** Called with each new run, before its first tick: the place to add listeners, since a reset replaces `sim`. */
  onSimulation?(sim: Simulation): void;
}

export interface Playground {
  /** The run on show. A reset or another scene replaces it. */
  readonly sim: Simulation;
  /** Selects these entities, or none. */
  select(...names: string[]): void;
  /** Adds a plugin, or swaps the one of that name and keeps the world. */
  use(plugin: Plugin): void;
  /** Takes the playground off the page. */
  destroy(): void;
}

const isPreset = (key: string | undefined, { scenes = {} }: PlaygroundOptions) =>
  key !== undefined && !Object.hasOwn(scenes, key);

function shelvesFor({ scenes = {}, presets = true }: PlaygroundOptions): Shelf[] {
  const notShadowed = ({ title, scenes: all }: Shelf) => ({
    title,
    scenes: Object.fromEntries(Object.entries(all).filter(([key]) => !Object.hasOwn(scenes, key))),
  });
  return [{ title: "Your scenes", scenes }, ...(presets ? presetShelves.map(notShadowed) : [])];
}

/** Opens the scene that the address names, and from then on keeps the address up to date. */
function openFirst(app: Session, open: (key: string) => void, fallback: string | undefined): void {
  const opens = (key: string | null | undefined) => {
    try {
      if (key) open(key);
      return Boolean(key);
    } catch (error) {
      app.refuse(error, "first scene");
      return false;
    }
  };
  if (!opens(new URLSearchParams(location.search).get("scene")) && !opens(fallback)) app.open({});
  app.on("opened", () => {
    if (app.preset === undefined) return;
    const address = new URL(location.href);
    address.searchParams.set("scene", app.preset);
    address.hash = "";
    history.replaceState(history.state, "", address);
  });
}

export async function mountApp(
  parent: HTMLElement | ShadowRoot,
  options: PlaygroundOptions = {},
  /** Runs once the first scene is open, before a link or an autosave takes its place. */
  prepare?: (app: App) => void,
): Promise<{ app: App; playground: Playground }> {
  if (!(parent instanceof HTMLElement || parent instanceof ShadowRoot))
    throw new Error(`Expected an element to mount the playground in, got ${parent}.`);
  const { plugins = [] } = options;
  // Plugins that clash are refused before anything is put on the page.
  createSimulation({}, { plugins });
  const mounted = new AbortController();
  const layout = createLayout(parent, mounted.signal);
  const screen = await Screen.on(layout.canvas).catch((error) => {
    mounted.abort();
    throw error;
  });
  const app = new Session(layout, plugins, mounted.signal);
  const shelves = shelvesFor(options);

  const isDown = (key: string | undefined) => options.yDown === true && !isPreset(key, options);
  app.on("opened", () => {
    app.camera.yDown = inspect(app.sim).notes.yDown ?? isDown(app.preset);
  });
  app.on("restarted", () => options.onSimulation?.(app.sim));
  installKeyboard(app);
  installPointer(app);
  installHeading(app, () => screen.painter.readouts);
  installControls(app);
  installCheckpoints(app);
  installGhosts(app);
  installOverlays(app);
  installTransport(app, installCameraControls(app), installPlot(app));
  installPanels(app);
  const [firstKey] = shelves.flatMap(({ scenes }) => Object.keys(scenes));
  openFirst(app, installGallery(app, shelves, isDown), options.open ?? firstKey);
  prepare?.(app);
  await installBuilder(app);
  startLoop(app, screen);

  const playground: Playground = {
    get sim() {
      return app.sim;
    },
    select(...names) {
      const unknown = names.find((name) => inspect(app.sim).world.indexOf(name) < 0);
      if (unknown !== undefined) throw new Error(`No entity is named ${JSON.stringify(unknown)}.`);
      app.select(names);
    },
    use: (plugin) => app.use(plugin),
    destroy() {
      if (mounted.signal.aborted) return;
      mounted.abort();
      screen.destroy();
      if (Reflect.get(window, "carom") === playground) Reflect.deleteProperty(window, "carom");
    },
  };
  Object.assign(window, { carom: playground });
  return { app, playground };
}

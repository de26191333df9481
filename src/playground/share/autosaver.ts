// Autosaves the open scene, brings it back after a reload, and says so whenever an edit is not safe.
import type { Scene } from "../../index.ts";
import { Autosave, listAutosaves, type StoredWork, type Work } from "../../lab/authoring/autosave.ts";
import { same } from "../../lab/authoring/difference.ts";
import type { App } from "../app.ts";
import { later } from "../build/later.ts";
import { quietly } from "./quietly.ts";
import { saveScene, timeOf, titleOf } from "./save.ts";

/** In sessionStorage: the key of this tab's autosave. */
const TAB_KEY = "carom:tab";
/** In sessionStorage: the scene as this tab opened it, for when there is no autosave. */
const OPENED_KEY = "carom:opened";
const DELAY_MS = 300;

const TROUBLE = {
  full: "The browser's store is full",
  blocked: "The browser is blocking this page's store",
};

export class Autosaver {
  private readonly app: App;
  /** Taken at each edit, since a document cannot be read once another scene, with other plugins, is open. */
  private open: { scene: Scene; original: Scene; preset?: string; autosave: Autosave };
  /** The scene under edit, while it is neither in the store nor in a file. */
  private unsaved: Scene | undefined;
  /** The last scene that went into a file. */
  private filed: Scene | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private closeOffer: (() => void) | undefined;
  private closeWayBack: (() => void) | undefined;
  private closeTrouble: (() => void) | undefined;

  constructor(app: App) {
    this.app = app;
    this.open = this.follow();
    app.on("edited", () => this.schedule());
    app.on("plugins", () => this.open.autosave.isKept && this.schedule());
    app.on("opened", () => {
      this.leave();
      this.open = this.follow();
      quietly(() => {
        sessionStorage.removeItem(TAB_KEY);
        sessionStorage.removeItem(OPENED_KEY);
        sessionStorage.setItem(OPENED_KEY, JSON.stringify({ preset: app.preset, scene: app.document.scene }));
      });
      if (app.preset !== undefined) this.offer(this.stored().find(({ work }) => work?.preset === app.preset));
    });
    app.on("trying", () => this.flush());
    const { signal } = app;
    const beforeUnload = (event: Event) => {
      this.flush();
      if (this.unsaved) event.preventDefault();
    };
    addEventListener("beforeunload", beforeUnload, { signal });
    document.addEventListener("visibilitychange", () => this.flush(), { signal });
    signal.addEventListener("abort", () => this.flush());
    // Another tab has changed or deleted this one's autosave.
    const onStorage = ({ key }: StorageEvent) => {
      if (this.open.autosave.isKept && (key === null || key === this.key)) this.schedule();
    };
    addEventListener("storage", onStorage, { signal });
  }

  get key(): string {
    return this.open.autosave.key;
  }

  /** On loading the page: goes on with this tab's own scene, or offers the latest. `asked` is the address's preset. */
  async start(asked: string | null): Promise<void> {
    const { app } = this;
    const all = this.stored().filter(({ work }) => work && (asked === null || work.preset === asked));
    const own = all.find(({ key }) => key === quietly(() => sessionStorage.getItem(TAB_KEY)));
    const opened: Partial<Work> | undefined = quietly(() => JSON.parse(sessionStorage.getItem(OPENED_KEY) ?? ""));
    // If the gallery's scene has changed since, the user will want to see that.
    if (own && (own.work?.preset !== app.preset || same(own.work?.original, app.document.original))) {
      await this.resume(own);
      app.notify({ text: "Your edits were restored." });
    } else if (asked === null && opened?.scene && opened.preset === undefined) {
      const { explaining, openScene } = await import("./open.ts");
      await explaining("This tab's scene", () => openScene(app, JSON.stringify(opened.scene)));
    } else this.offer(all[0]);
  }

  async resume(stored: StoredWork): Promise<void> {
    const { work } = stored;
    if (!work) return;
    const { explaining, openScene } = await import("./open.ts");
    await explaining("The autosave", () => openScene(this.app, JSON.stringify(work.scene), undefined, work.preset));
    this.closeOffer?.();
    this.app.document.original = work.original;
    this.open = this.follow(stored);
    quietly(() => sessionStorage.setItem(TAB_KEY, stored.key));
  }

  /** Saves now what is waiting to be saved. */
  flush(): void {
    if (this.timer === undefined && !this.unsaved) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { scene, original, preset, autosave } = this.open;
    const outcome = same(scene, original)
      ? quietly(() => autosave.discard())
      : autosave.save({ savedAt: Date.now(), preset, scene, original });
    if (outcome === "full" || outcome === "blocked") {
      if (scene !== this.filed && scene !== this.unsaved) this.warn(outcome);
      this.unsaved = scene === this.filed ? undefined : scene;
      return;
    }
    this.unsaved = undefined;
    this.closeTrouble?.();
    quietly(() => sessionStorage.setItem(TAB_KEY, autosave.key));
    if (outcome === "forked") {
      const text = "Another tab has changed this scene too. Both versions are kept, under File, Autosaves.";
      this.app.notify({ text, actions: [this.listAction] });
    }
  }

  saveFile(): void {
    this.filed = this.app.document.scene;
    this.unsaved = undefined;
    saveScene(this.filed);
  }

  showList = async (): Promise<void> => {
    this.flush();
    (await import("./autosaves-dialog.ts")).showAutosaves(this.app, this);
  };

  private get listAction() {
    return { label: "Autosaves", run: later(this.app, this.showList) };
  }

  private stored(): StoredWork[] {
    return quietly(() => listAutosaves(localStorage)) ?? [];
  }

  private follow(resumed?: StoredWork) {
    const { document, preset } = this.app;
    const { scene, original } = document;
    return { scene, original, preset, autosave: new Autosave(() => localStorage, resumed) };
  }

  private schedule(): void {
    this.open.scene = this.app.document.scene;
    this.closeOffer?.();
    this.closeWayBack?.();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), DELAY_MS);
  }

  private warn(trouble: keyof typeof TROUBLE): void {
    const text = `${TROUBLE[trouble]}, so your edits are not being autosaved.`;
    const actions = [
      { label: "Save as a file", run: () => this.saveFile() },
      ...(trouble === "full" ? [this.listAction] : []),
    ];
    this.closeTrouble = this.app.notify({ id: "autosave", kind: "error", text, actions });
  }

  /** Another scene has been opened, so this is the last chance for edits that could not be stored. */
  private leave(): void {
    this.flush();
    this.closeOffer?.();
    this.closeWayBack?.();
    this.closeTrouble?.();
    const scene = this.unsaved;
    this.unsaved = undefined;
    if (!scene) {
      // A preset offers its edits when it is opened again. Nothing in sight leads back to any other scene.
      if (this.open.preset === undefined && this.open.autosave.isKept) this.offerWayBack();
      return;
    }
    const text = `Your edits to ${titleOf(scene)} could not be autosaved, and go when you close this notice.`;
    const actions = [{ label: "Save as a file", run: () => saveScene(scene) }];
    this.app.notify({ id: `unsaved ${this.key}`, kind: "error", text, actions });
  }

  private offerWayBack(): void {
    const { key, app } = this;
    const text = `${titleOf(this.open.scene)} is kept, under File, Autosaves.`;
    const goBack = async () => {
      const stored = this.stored().find((each) => each.key === key);
      await (stored ? this.resume(stored) : this.showList());
    };
    this.closeWayBack = app.notify({
      id: "way back",
      text,
      actions: [{ label: "Go back to it", run: later(app, goBack) }],
    });
  }

  private offer(stored: StoredWork | undefined): void {
    if (!stored?.work) return;
    const text = `You edited ${titleOf(stored.work.scene)} on ${timeOf(stored.work.savedAt)}.`;
    const actions = [{ label: "Restore", run: later(this.app, () => this.resume(stored)) }];
    this.closeOffer = this.app.notify({ id: "offer", text, actions });
  }
}

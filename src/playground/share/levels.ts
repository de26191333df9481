// Opens a level editor's file, and lets the user change which level it shows and what is solid.
import { hasEnding, isLevel, isReferred, REFERRED_ENDINGS } from "../../import/formats.ts";
import { MAX_BYTES } from "../../scene/limits.ts";
import type { App } from "../app.ts";
import { choiceInput, labelled } from "../build/fields.ts";
import { later } from "../build/later.ts";
import { button, el } from "../dom.ts";
import { showDialog } from "./dialog.ts";
import { type Dropped, gather, isData, referredTo } from "./dropped.ts";
import { explaining, openFile } from "./open.ts";

interface Loaded {
  readonly path: string;
  readonly bytes: ArrayBuffer;
}

interface Choice {
  readonly file: Loaded;
  readonly level?: string;
  readonly solid?: readonly string[];
}

/** Among several files, a map is more likely to be meant than the drawings and single levels beside it. */
const LEAST_LIKELY = [".svg", ".svgz", ".ldtkl", ".rube"];
const MAX_SWITCHES = 200;

/** Whether it is a level, and not a scene or a tileset. */
function isMain({ path, bytes }: Loaded): boolean {
  try {
    return isLevel(path, bytes) && !isReferred(path, bytes);
  } catch {
    return false;
  }
}

async function open(app: App, all: readonly Loaded[], mains: readonly Loaded[], choice: Choice): Promise<void> {
  const { readLevel } = await import("../../import/read.ts");
  const { file, level, solid = [] } = choice;
  const read = (path: string) => {
    const found = referredTo(all, file.path, path);
    if (!found) throw new Error("drop it together with the level, or drop their folder");
    return found.bytes;
  };
  const { scene, warnings, choices } = await explaining(file.path, async () => {
    const imported = readLevel(file.bytes, { name: file.path, read, level, solid, plugins: app.sitePlugins });
    app.open(imported.scene);
    return imported;
  });

  const showOptions = () => {
    const reopen = (change: Choice) => {
      dialog.close();
      later(app, () => open(app, all, mains, change))();
    };
    const paths = mains.map(({ path }) => path);
    const fileList = choiceInput(paths, file.path);
    fileList.addEventListener("change", () => reopen({ file: mains[fileList.selectedIndex] }));
    const levelList = choiceInput(choices.levels, level ?? "");
    levelList.prepend(el("option", { value: "" }, "(default)"));
    levelList.value = level ?? "";
    const switches = choices.solid
      .slice(0, MAX_SWITCHES)
      .map((name) => el("input", { type: "checkbox", value: name, checked: solid.includes(name) }));
    const apply = () =>
      reopen({
        file,
        level: levelList.value || undefined,
        solid: switches.filter(({ checked }) => checked).map(({ value }) => value),
      });
    const fields = el(
      "div",
      { class: "carom-fields" },
      mains.length > 1 && labelled("File", fileList, true),
      choices.levels.length > 1 && labelled("Level", levelList, true),
    );
    const solids = el(
      "fieldset",
      { class: "carom-solids" },
      el("legend", {}, "Solid"),
      ...switches.map((input) => el("label", {}, input, input.value)),
    );
    const leftOut = el("ul", { class: "carom-left-out" }, ...warnings.map((warning) => el("li", {}, warning)));
    const canChange = switches.length > 0 || choices.levels.length > 1;
    const actions = canChange ? [button("Import again", apply)] : [];
    const dialog = showDialog(app, `Imported ${file.path}`, [fields, switches.length > 0 && solids, leftOut], actions);
  };
  const isBare = !scene.entities?.some(({ collider }) => collider);
  const count = warnings.length === 1 ? "1 warning" : `${warnings.length || "no"} warnings`;
  const text = isBare ? `Nothing in ${file.path} is solid yet.` : `Imported ${file.path}, with ${count}.`;
  const close = app.notify({
    id: "import",
    text,
    actions: [{ label: isBare ? "Choose" : "Details", run: showOptions }],
  });
  const stop = app.on("opened", () => {
    close();
    stop();
  });
}

async function loadAll(dropped: readonly Dropped[]): Promise<Loaded[]> {
  if (dropped.reduce((sum, { file }) => sum + file.size, 0) > MAX_BYTES) {
    throw new Error(`${dropped.length > 1 ? "These files" : dropped[0].path} did not open: over the limit of 64 MB.`);
  }
  return Promise.all(dropped.map(async ({ path, file }) => ({ path, bytes: await file.arrayBuffer() })));
}

/** One scene, one plugin, or a level with the files that it refers to. Its pictures may come too, and are not read. */
export async function openDropped(app: App, items: readonly (File | FileSystemEntry)[]): Promise<unknown> {
  const dropped = await gather(items);
  const all = await loadAll(dropped.filter(({ path }) => isData(path)));
  const rank = ({ path }: Loaded) => LEAST_LIKELY.findIndex((ending) => hasEnding(path, [ending]));
  const mains = all.filter(isMain).sort((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
  if (mains.length > 0) return open(app, all, mains, { file: mains[0] });
  if (dropped.length !== 1) {
    throw new Error(
      "Drop one scene, one plugin, or a level with the files that it refers to. There is no level among these.",
    );
  }
  // The importer says best what a lone tileset is.
  return hasEnding(dropped[0].path, REFERRED_ENDINGS)
    ? open(app, all, [], { file: all[0] })
    : openFile(app, dropped[0].file);
}

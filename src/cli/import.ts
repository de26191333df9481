import { writeFileSync } from "node:fs";
import { CaromError } from "../index.ts";
import { formatJson } from "../lab/authoring/format.ts";
import { MAX_BYTES } from "../scene/limits.ts";
import { outputsOf, readBytes } from "./files.ts";
import { LevelFile } from "./levels.ts";
import { loadPlugins } from "./load.ts";
import type { Command } from "./options.ts";
import { print, printJson, printJsonText, warn } from "./terminal.ts";

export const importLevel: Command = {
  usage: "FILE [--out SCENE] [--solid NAME] [--level NAME]",
  doc: "Turns a level from Tiled, LDtk, SVG, R.U.B.E. or PhysicsEditor into a scene file.",
  options: { out: { value: "SCENE", doc: "Write the scene here. By default it is printed." } },
  async run(args) {
    if (args.scene === undefined) throw new CaromError("expected a level file. See --help.");
    const bytes = await readBytes(args.scene);
    const { plugins } = await loadPlugins({ files: args.all("plugin"), embedded: {} });
    const level = new LevelFile(args.scene, args, plugins);
    const { scene, warnings } = await level.import(bytes);
    const { out } = outputsOf(args, level.paths);
    const readable = formatJson(scene);
    // Its spaces must not take a scene past the size that can be opened.
    const text = Buffer.byteLength(readable) > MAX_BYTES ? JSON.stringify(scene) : readable;
    if (out !== undefined) writeFileSync(out, text);

    const entities = scene.entities?.length ?? 0;
    for (const warning of warnings) warn(warning);
    if (args.has("json")) printJson(out === undefined ? { scene, warnings } : { out, entities, warnings });
    else if (out === undefined) printJsonText(text.trimEnd());
    else print(`Wrote ${out}, with ${entities} ${entities === 1 ? "entity" : "entities"}.`);
    return 0;
  },
};

// Compiles the AssemblyScript kernel into physics/generated/. Does nothing while that is current.
//   --checked  builds the copy that the tests run on, with its assertions
//   --names    keeps the functions' names, for a profiler
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bindings } from "./kernel-bindings.mjs";
import { root } from "./programs.mjs";

const kernel = join(root, "physics/kernel");
const generated = join(root, "physics/generated");
const STREAMS = "physics/streams.ts";
const checked = process.argv.includes("--checked");
const names = checked || process.argv.includes("--names");

function fingerprint() {
  const sources = readdirSync(kernel, { recursive: true }).filter((file) => file.endsWith(".ts"));
  const hash = createHash("sha256").update(String(names));
  for (const tool of ["scripts/build-kernel.mjs", "scripts/kernel-bindings.mjs", STREAMS])
    hash.update(readFileSync(join(root, tool)));
  for (const file of sources.sort()) hash.update(readFileSync(join(kernel, file)));
  return hash.digest("hex");
}

/**
 * The sources are written so that TypeScript's tools can read them. They import "./x.ts", where the compiler adds ".ts" by
 * itself, and they mark a function with a comment, where it wants a decorator.
 */
function asAssemblyScript(source) {
  return source.replaceAll('.ts";', '";').replaceAll("// @inline", "@inline");
}

async function compile() {
  const { default: asc } = await import("assemblyscript/asc");
  const options = [
    "index.ts --outFile kernel.wasm --bindings raw --runtime stub --enable simd --initialMemory 1 --debug --disableWarning 112",
    checked ? "-O1" : "-O3 --shrinkLevel 2 --noAssert --use abort=",
  ].flatMap((line) => line.split(" "));
  const files = {};
  const { error, stderr } = await asc.main([...options, "--baseDir", kernel], {
    readFile(name, folder) {
      const file = join(folder, name);
      return existsSync(file) ? asAssemblyScript(readFileSync(file, "utf8")) : null;
    },
    writeFile(name, contents) {
      files[name] = contents;
    },
  });
  if (error) throw new Error(`The kernel did not compile.\n${stderr}`);
  return { binary: files["kernel.wasm"], declarations: files["kernel.d.ts"] };
}

/** Not every browser inlines WebAssembly. Small functions are inlined here, and larger hot ones are marked in the source. */
async function inlineSmallFunctions(binary) {
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const module = binaryen.readBinary(binary);
  const { SIMD128, BulkMemory, BulkMemoryOpt, NontrappingFPToInt, SignExt, MutableGlobals } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | NontrappingFPToInt | SignExt | MutableGlobals);
  // The enums are in the bindings, and nothing reads them here.
  const exported = Array.from(
    { length: module.getNumExports() },
    (_, i) => binaryen.getExportInfo(module.getExportByIndex(i)).name,
  );
  for (const name of exported) if (name.includes(".")) module.removeExport(name);
  binaryen.setLowMemoryUnused(!checked);
  // Otherwise a load whose value goes unused is kept, since it might trap.
  binaryen.setTrapsNeverHappen(!checked);
  binaryen.setOptimizeLevel(checked ? 1 : 3);
  binaryen.setShrinkLevel(2);
  binaryen.setDebugInfo(names);
  binaryen.setAlwaysInlineMaxSize(14);
  binaryen.setOneCallerInlineMaxSize(400);
  module.optimize();
  // Further rounds tidy what the first has inlined.
  module.optimize();
  module.optimize();
  // With the functions of a file side by side, and no alignment hints, it compresses better.
  module.runPasses(["dealign", "reorder-functions-by-name", "strip-target-features"]);
  return module.emitBinary();
}

/** Base64 hides repeats from a server's gzip. Zstandard also finds those of inlined code, which lie beyond gzip's 32 kB. */
async function packed(binary) {
  const { runnerImport } = await import("vite");
  const { splitStreams } = (await runnerImport(join(root, STREAMS), { configFile: false })).module;
  const { init, compress } = await import("@bokuweb/zstd-wasm");
  await init();
  return splitStreams(binary).map((bytes) => Buffer.from(compress(bytes, 22)).toString("base64"));
}

const header = `// Generated from kernel/ by scripts/build-kernel.mjs: ${fingerprint()}\n`;
const output = join(generated, checked ? "checked.ts" : "binary.ts");

/** Renaming into place keeps a run that is under way from reading half a file. */
function write(file, text) {
  writeFileSync(`${file}.${process.pid}`, header + text);
  renameSync(`${file}.${process.pid}`, file);
}

if (!(existsSync(output) && readFileSync(output, "utf8").startsWith(header))) {
  const { binary, declarations } = await compile();
  const streams = await packed(await inlineSmallFunctions(binary));
  mkdirSync(generated, { recursive: true });
  const host = readFileSync(join(kernel, "host.ts"), "utf8");
  const modules = checked ? {} : bindings(binary, declarations, host);
  for (const [name, text] of Object.entries(modules)) write(join(generated, `${name}.ts`), text);
  const constants = [`isChecked = ${checked}`, `streams: string[] = ${JSON.stringify(streams)}`];
  write(output, constants.map((constant) => `export const ${constant};\n`).join(""));
}

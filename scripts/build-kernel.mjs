// Compiles the AssemblyScript kernel and inlines it as physics/binary.ts. Does nothing while that is current.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const script = fileURLToPath(import.meta.url);
const physics = join(script, "../../physics");
const kernel = join(physics, "kernel");
const output = join(physics, "binary.ts");
/** With --names, a profiler shows the kernel's functions by name. */
const names = process.argv.includes("--names");

function fingerprint() {
  const sources = readdirSync(kernel, { recursive: true }).filter((file) => file.endsWith(".ts"));
  const hash = createHash("sha256").update(readFileSync(script)).update(String(names));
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
  const options =
    "-O3 --shrinkLevel 1 --noAssert --runtime stub --enable simd --use abort= --initialMemory 1 --debug".split(" ");
  let binary;
  const { error, stderr } = await asc.main(["index.ts", "--baseDir", kernel, "--outFile", "kernel.wasm", ...options], {
    readFile(name, folder) {
      const file = join(folder, name);
      return existsSync(file) ? asAssemblyScript(readFileSync(file, "utf8")) : null;
    },
    writeFile(_name, contents) {
      binary = contents;
    },
  });
  if (error) throw new Error(`The kernel did not compile.\n${stderr}`);
  return binary;
}

/** Not every browser inlines WebAssembly. Small functions are inlined here, and larger hot ones are marked in the source. */
async function inlineSmallFunctions(binary) {
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const module = binaryen.readBinary(binary);
  const { SIMD128, BulkMemory, BulkMemoryOpt, NontrappingFPToInt, SignExt, MutableGlobals } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | NontrappingFPToInt | SignExt | MutableGlobals);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(1);
  binaryen.setDebugInfo(names);
  binaryen.setAlwaysInlineMaxSize(26);
  module.optimize();
  // With the functions of a file side by side, it compresses better.
  module.runPasses(["reorder-functions-by-name", "strip-target-features"]);
  return module.emitBinary();
}

/** The 256 bytes from the commonest down, and then each byte as its rank among them, so that most are below 88. */
function ranked(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const table = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  return [...table, ...bytes.map((byte) => table.indexOf(byte))];
}

/**
 * Base64 would hide the bytes' patterns from gzip, which costs 10 kB. Here a byte is one letter, or two from 88 on.
 * The letters run from "#", and skip the backslash. physics/instance.ts reads them back.
 */
function asText(bytes) {
  const letter = (digit) => String.fromCharCode(35 + digit + (digit >= 57 ? 1 : 0));
  return Array.from(bytes, (byte) => (byte < 88 ? "" : letter(87 + Math.floor(byte / 88))) + letter(byte % 88)).join(
    "",
  );
}

const header = `// Generated from kernel/ by scripts/build-kernel.mjs: ${fingerprint()}\n`;
if (!(existsSync(output) && readFileSync(output, "utf8").startsWith(header))) {
  const text = asText(ranked(await inlineSmallFunctions(await compile())));
  const draft = `${output}.${process.pid}`;
  writeFileSync(draft, `${header}export const binary: string = "${text}";\n`);
  renameSync(draft, output);
}

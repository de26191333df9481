// Writes the kernel's side of the boundary as TypeScript, so that it is stated once, in the kernel.

const FUNCTION = /export (?:declare )?function (\w+)\((.*?)\): (\w+);/gs;

/** WebAssembly takes a boolean, but gives every value back as a number. */
function methods(source, typeOfParameter) {
  return [...source.matchAll(FUNCTION)].map(([, name, parameters, result]) => {
    const typed = [...parameters.matchAll(/(\w+)\??: (\w+)/g)].map(
      ([, key, type]) => `${key}: ${typeOfParameter(type)}`,
    );
    return `  ${name}(${typed.join(", ")}): ${result === "void" ? "void" : "number"};\n`;
  });
}

/** An exported enum becomes globals named "Enum.Member", which only an instance can show the values of. */
function enums(binary) {
  const module = new WebAssembly.Module(binary);
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = { ...imports[from], [name]: () => {} };
  }
  const members = {};
  for (const [key, global] of Object.entries(new WebAssembly.Instance(module, imports).exports)) {
    const [name, member] = key.split(".");
    if (member) members[name] = `${members[name] ?? ""}export const ${member} = ${global.value};\n`;
  }
  return members;
}

/**
 * The text of each file, by its name. `declarations` is the compiler's .d.ts, and `host` the text of kernel/host.ts. An enum
 * is a module of constants, which a bundler writes in place: an object would keep its names, and cost a load at each use.
 */
export function bindings(binary, declarations, host) {
  const modules = enums(binary);
  const main = [
    ...Object.keys(modules).map((name) => `export * as ${name} from "./${name}.ts";\n`),
    "export interface Kernel {\n  readonly memory: WebAssembly.Memory;\n",
    ...methods(declarations, (type) => (type === "boolean" ? type : "number")),
    "}\nexport interface Callbacks {\n",
    ...methods(host, () => "number"),
    "}\n",
  ];
  return { ...modules, bindings: main.join("") };
}

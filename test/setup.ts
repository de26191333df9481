// The tests run on the kernel that checks its invariants and the bounds of its lists.
import type { TestProject } from "vitest/node";
import { bundleLibrary } from "../scripts/bundle.mjs";
import { runNode } from "../scripts/programs.mjs";

async function build() {
  if (!runNode("scripts/build-kernel.mjs", "--checked")) throw new Error("The checked kernel did not compile.");
  await bundleLibrary({ checked: true });
}

export default async function setup(project: TestProject) {
  await build();
  project.onTestsRerun(build);
}
